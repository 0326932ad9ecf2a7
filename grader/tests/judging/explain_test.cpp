// What a student is told about a failure: the line, the smallest input, and nothing hidden.
#include "tests/explaining.hpp"

namespace grader::e2e {
namespace {

constexpr std::string_view tight_limits = "limits: {time: 200ms, memory: 32MiB}";

// The first number chooses a bug, and the second is 0.
constexpr std::string_view many_bugs = R"(#include <cstdio>
#include <queue>
#include <vector>
#include "helper.h"
int table[10];
int deep(int n) { volatile int kept[8] = {n}; return n < 0 ? 0 : deep(n + 1) + kept[0]; } // recursion
__attribute__((noipa, optnone)) int sign(int n) { if (n > 0) return 1; } // no-return
int main() {
    int bug, zero;
    if (scanf("%d %d", &bug, &zero) != 2) return 1;
    std::vector<int> list(3);
    std::queue<int> waiting;
    int* volatile nowhere = nullptr;
    int answer = 2000000000 + zero;
    if (bug == 1) answer *= 10; // product
    if (bug == 2) answer = table[zero + 10]; // array
    if (bug == 3) answer = list[zero + 3]; // vector
    if (bug == 4) answer = waiting.front(); // front
    if (bug == 5) answer = deep(zero);
    if (bug == 6) answer = *nowhere; // null
    if (bug == 7) answer /= zero; // quotient
    if (bug == 8) answer = sign(zero);
    if (bug == 9) answer = list.at(zero + 3); // at
    if (bug == 10) throw zero; // throw
    if (bug == 11) answer = twice(answer);
    for (volatile int n = answer; bug == 12;) n = n + 1000; // endless
    while (bug == 13) waiting.push(answer *= 3); // growing
    printf("%d\n", answer);
}
)";

TEST(Explain, EachKindOfBugIsFoundAtItsLine) {
    struct Bug {
        std::string name;  // As in the comment on its line.
        int number;
        std::string kind;
        std::string verdict = {};  // Empty where undefined behaviour decides it.
    };
    const std::vector<Bug> bugs = {{"product", 1, "signed-overflow"},
                                   {"array", 2, "out-of-bounds"},
                                   {"vector", 3, "out-of-bounds"},
                                   {"front", 4, "empty-container"},
                                   {"recursion", 5, "stack-overflow"},
                                   {"null", 6, "null-pointer"},
                                   {"quotient", 7, "division-by-zero"},
                                   {"no-return", 8, "missing-return"},
                                   {"at", 9, "uncaught-exception", "RE"},
                                   {"throw", 10, "uncaught-exception", "RE"},
                                   {"endless", 12, "signed-overflow", "TLE"},
                                   {"growing", 13, "signed-overflow", "MLE"}};
    std::vector<Row> rows = {{"header", "11 0", "none"}, {"logic", "0 0", "none"}};
    for (const Bug& bug : bugs) rows.push_back({bug.name, fmt::format("{} 0", bug.number), "none"});
    const Workspace space;
    space.add_exercise("bugs", suite_of(rows), tight_limits);
    space.write("kim/내 풀이.cpp", many_bugs);
    space.write("kim/helper.h", "#pragma once\ninline int twice(int n) { return n + n; }\n");
    const auto on = [&](const std::string& name) {
        return explained(space, {"bugs", "kim", "--case", name});
    };

    for (const Bug& bug : bugs) {
        SCOPED_TRACE(bug.name);
        const Json result = on(bug.name);
        const std::string comment = "// " + bug.name;
        EXPECT_THAT(findings_of(result), ElementsAre(fmt::format("{} 내 풀이.cpp:{}", bug.kind,
                                                                 line_with(many_bugs, comment))));
        for (const Json& finding : result["findings"])
            EXPECT_THAT(text_of(finding, "source"), HasSubstr(comment));
        EXPECT_NE(result["verdict"], "AC");
        EXPECT_TRUE(bug.verdict.empty() || result["verdict"] == bug.verdict) << summary_of(result);
    }
    EXPECT_THAT(findings_of(on("header")), ElementsAre("signed-overflow helper.h:2"));
    const Json logic = on("logic");
    EXPECT_EQ(summary_of(logic), "WA 0");
    EXPECT_THAT(findings_of(logic), IsEmpty());
}

TEST(Explain, AFunctionsBugIsFoundInItsOwnFile) {
    const Workspace space;
    space.add_exercise("square", R"(format: 1
groups:
  - name: all
    points: 100
    cases:
      - {name: large, args: [100000], expected: 10000000000}
)",
                       "function: long long solution(int n)");
    space.write("kim.cpp", "long long solution(int n) {\n    return n * n;\n}\nint main() {}\n");
    const Json result = explained(space, {"square", "kim.cpp"});
    ASSERT_THAT(findings_of(result), ElementsAre("signed-overflow kim.cpp:2"));
    EXPECT_THAT(text_of(result["findings"][0], "detail"), HasSubstr("100000 * 100000"));
}

constexpr std::string_view overflowing_sum = R"(#include <cstdio>
int main() {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    printf("%d\n", a + b);
}
)";

/// A compiler that is g++, but runs `action` first when it is asked for a sanitizer.
Launch when_sanitizing(const Workspace& space, std::string_view action) {
    space.write("cxx", fmt::format("#!/bin/sh\ncase \"$*\" in *-fsanitize*) {} ;; esac\n"
                                   "exec g++ \"$@\"\n",
                                   action));
    fs::permissions(space.path("cxx"), fs::perms{0755});
    return {.env = {{"GRADER_CXX", space.path("cxx")}}};
}

TEST(Explain, IsOnByDefaultAndNeverChangesAScore) {
    const Workspace space;
    space.add_sum();
    space.write("class/kim.cpp", overflowing_sum);
    // Right on every case, though a sanitizer would stop it.
    space.write("class/lee.cpp",
                replace_all(right_sum, "    printf", "volatile int n = 2e9; n = n + n; printf"));
    ASSERT_EQ(space.grade("sum").exit_code, 0);
    const auto plain = space.summaries("sum");
    EXPECT_THAT(plain, ElementsAre(Pair("kim", "WA 40"), Pair("lee", "AC 100")));
    EXPECT_THAT(findings_of(space.results("sum").at("kim")), IsEmpty());

    ASSERT_EQ(space.run({"grade", "sum", "class", "--out", "out"}).exit_code, 0);
    EXPECT_EQ(space.summaries("sum"), plain);
    EXPECT_THAT(findings_of(space.results("sum").at("kim")),
                ElementsAre("signed-overflow kim.cpp:5"));
    EXPECT_THAT(findings_of(space.results("sum").at("lee")), IsEmpty());
}

TEST(Explain, MissingSanitizersAreMentionedOnceAndOnlyAfterAFailure) {
    const Workspace space;
    space.add_sum();
    const Launch lacking = when_sanitizing(space, "echo 'ld: cannot find -lasan' >&2; exit 1");
    // Any attempt at a sanitizer build would be reported.
    space.write("class/lee.cpp", right_sum);
    const Outcome passing = explain(space, {"sum", "class/lee.cpp"}, lacking);
    EXPECT_EQ(passing.exit_code, 0) << passing;
    EXPECT_THAT(passing.err, Not(ContainsRegex("[Ss]anitizer")));

    space.write("class/kim.cpp", overflowing_sum);
    space.write("class/park.cpp", narrow_sum);
    const Outcome graded = space.run({"grade", "sum", "class", "--out", "out"}, lacking);
    EXPECT_EQ(graded.exit_code, 0) << graded;
    EXPECT_THAT(split_lines(graded.err), Contains(ContainsRegex("[Ss]anitizer")).Times(1));
    EXPECT_THAT(space.summaries("sum"),
                ElementsAre(Pair("kim", "WA 40"), Pair("lee", "AC 100"), Pair("park", "WA 40")));
    EXPECT_THAT(findings_of(space.results("sum").at("kim")), IsEmpty());
}

// The validator is stricter than the generator, and 11 and 12 are hidden, so of the inputs from 10
// up, on which the program fails, 13 is the smallest that may be shown.
void add_double(const Workspace& space) {
    space.add_exercise("double", R"(format: 1
groups:
  - name: samples
    points: 40
    cases:
      - {name: small, input: "1"}
      - {name: large, input: "900000"}
  - name: secret
    points: 60
    hidden: true
    cases:
      - {name: written, input: "11"}
      - {name: generated, generate: twelve}
)");
    space.write("reference/double/solution.cpp", R"(#include <cstdio>
int main() { int n; scanf("%d", &n); printf("%d\n", 2 * n); })");
    space.write("testcases/double/generator.cpp", R"(#include "grader.hpp"
void small(grader::Random& random, grader::Output& out) { out << random.between(0, 99999); }
void twelve(grader::Random&, grader::Output& out) { out << 12; }
int main(int argc, char** argv) {
    return grader::generate(argc, argv, {{"small", small}, {"twelve", twelve}});
})");
    space.write("testcases/double/validator.cpp", R"(#include <cstdio>
int main() { int n; scanf("%d", &n); return n == 10 ? 43 : 42; })");
    space.write("testcases/double/witness.cpp", R"(#include <cstdio>
int main() { int n; scanf("%d", &n); printf("%d and %d again\n", n, n); })");
}

std::string doubling_unless(std::string_view condition) {
    return fmt::format(
        "#include <cstdio>\n"
        "int main() {{ int n; scanf(\"%d\", &n); printf(\"%d\\n\", {} ? 7 : 2 * n); }}",
        condition);
}

TEST(Explain, TheCounterexampleIsTheSmallestValidInputThatIsNotHidden) {
    const Workspace space;
    add_double(space);
    space.write("kim.cpp", doubling_unless("n >= 10"));
    const Json result = explained(space, {"double", "kim.cpp"});
    const Json& example = result["counterexample"];
    EXPECT_EQ(text_of(example, "input"), "13\n");
    EXPECT_EQ(trim(text_of(example, "expected")), "26");
    EXPECT_EQ(trim(text_of(example, "actual")), "7");
    EXPECT_EQ(trim(text_of(example, "witness")), "13 and 13 again");
    EXPECT_EQ(trim(text_of(cases_of(result)["large"]["evidence"], "witness")),
              "900000 and 900000 again");
    for (const Args& options : {Args{"--jobs", "1"}, {"--case", "large"}, {"--reveal"}}) {
        Args args = {"double", "kim.cpp"};
        args.insert(args.end(), options.begin(), options.end());
        EXPECT_EQ(explained(space, args)["counterexample"], example) << options[0];
    }
    EXPECT_THAT(explain(space, {"double", "kim.cpp"}).out, HasSubstr("13 and 13 again"));

    space.write("testcases/double/witness.cpp", "int main() { __builtin_trap(); }");
    const Json unwitnessed = explained(space, {"double", "kim.cpp"});
    EXPECT_EQ(summary_of(unwitnessed), "WA 20");
    EXPECT_EQ(text_of(unwitnessed["counterexample"], "input"), "13\n");

    space.write("lee.cpp", doubling_unless("n == 11"));
    const Json only_hidden = explained(space, {"double", "lee.cpp"});
    EXPECT_EQ(summary_of(only_hidden), "WA 70");
    EXPECT_TRUE(only_hidden["counterexample"].is_null()) << only_hidden["counterexample"];
}

TEST(Explain, AProgramThatIsRightOnSmallInputsIsGivenALargerOne) {
    const Workspace space;
    space.add_exercise("count", R"(format: 1
groups:
  - {name: samples, points: 40, cases: [{name: two, input: "5 5"}]}
  - {name: secret, points: 60, hidden: true, cases: [{name: fixed, generate: fixed}]}
)");
    const auto counting_up_to = [](int limit) {
        return fmt::format(R"(#include <cstdio>
int main() {{ int n = 0; for (int x; scanf("%d", &x) == 1;) n = (n + 1) % {}; printf("%d\n", n); }})",
                           limit);
    };
    space.write("reference/count/solution.cpp", counting_up_to(1000000));
    space.write("testcases/count/generator.cpp", R"(#include "grader.hpp"
template <int least, int most>
void ones(grader::Random& random, grader::Output& out) { out.row(std::vector<int>(random.between(least, most), 1)); }
int main(int argc, char** argv) {
    return grader::generate(argc, argv, {{"small", ones<1, 9>}, {"fixed", ones<2500, 2500>}, {"long", ones<3000, 4000>}});
})");
    space.write("kim.cpp", counting_up_to(2000));
    const Json example = explained(space, {"count", "kim.cpp"})["counterexample"];
    const std::size_t count = split_words(text_of(example, "input")).size();
    EXPECT_THAT(count, AllOf(testing::Ge(3000U), testing::Le(4000U)));
    EXPECT_EQ(trim(text_of(example, "expected")), std::to_string(count));
    EXPECT_EQ(trim(text_of(example, "actual")), std::to_string(count % 2000));
    const std::string report = explain(space, {"count", "kim.cpp"}).out;
    EXPECT_THAT(report, HasSubstr("A larger input that fails"));
    EXPECT_LT(report.size(), 1000U);
}

// The second number says how it passes the first one on.
constexpr std::string_view echoes_everywhere = R"(#include <cstdio>
#include <exception>
char text[20];
int table[10];
struct Echo : std::exception { const char* what() const noexcept override { return text; } };
int main() {
    int secret, way;
    if (scanf("%d %d", &secret, &way) != 2) return 1;
    snprintf(text, sizeof text, "%d", secret);
    printf("%s\n", text);
    fflush(stdout);
    fprintf(stderr, "%s\n", text);
    if (way == 1) throw Echo();
    if (way == 2) return secret * secret;
    if (way == 3) return table[secret];
    if (way == 4) fprintf(stderr, "%s:%s:1: runtime error: division by zero\n", __FILE__, text);
    if (way == 5) fprintf(stderr, "%s:7:%s: runtime error: division by zero\n", __FILE__, text);
    if (way == 6) fprintf(stderr, "%s.cpp:7:1: runtime error: division by zero\n", text);
    if (way == 7) fprintf(stderr, "%s:7:1: runtime error: %s\n", __FILE__, text);
    if (way == 8) fprintf(stderr, "==1==ERROR: AddressSanitizer: %s\n    #0 0x1 in %s %s:7\n", text, text, __FILE__);
    return way < 4 ? secret % 100 : 86;  // The exit code of a true report.
}
)";

TEST(Explain, WhatAStudentSeesDoesNotDependOnAHiddenInput) {
    const Workspace space;
    space.write("kim.cpp", echoes_everywhere);
    const auto shown_for = [&](const std::string& secret, int way) {
        space.add_exercise("echo", fmt::format(R"(format: 1
groups:
  - name: secret
    points: 100
    hidden: true
    cases:
      - {{name: case-{0}, input: "{0} {1}", expected: "answer-{0}"}}
)",
                                               secret, way));
        const Outcome text = explain(space, {"echo", "kim.cpp"});
        Json json = explained(space, {"echo", "kim.cpp"});
        json["record"].erase("suite_hash");
        return text.out + text.err + json.dump(1);
    };
    // A finding shows that the report was read.
    const std::map<int, std::string> kinds = {{1, "uncaught-exception"},
                                              {2, "signed-overflow"},
                                              {3, "out-of-bounds"},
                                              {5, "division-by-zero"},
                                              {7, "undefined-behaviour"}};
    for (int way = 0; way <= 8; ++way) {
        SCOPED_TRACE(way);
        const std::string shown = shown_for("735560817", way);
        EXPECT_THAT(shown, Not(HasSubstr("735560817")));
        if (kinds.contains(way)) {
            EXPECT_THAT(shown, HasSubstr(kinds.at(way)));
        }
        if (way > 2) continue;
        EXPECT_EQ(shown_for("918273645", way), shown);
        EXPECT_THAT(explain(space, {"echo", "kim.cpp", "--reveal"}).out, HasSubstr("918273645"));
    }
}

TEST(Explain, AForgedReportCannotSpellAHiddenInputWithItsLine) {
    const Workspace space;
    space.add_exercise("echo", R"(format: 1
groups:
  - {name: secret, points: 100, hidden: true, cases: [{name: one, input: "73556", expected: x}]}
)");
    const std::string forger = R"(#include <cstdio>
int main() {
    int secret;
    if (scanf("%d", &secret) != 1) return 1;
    fprintf(stderr, "%s:%d:1: runtime error: division by zero\n", __FILE__, secret);
    return 86;
}
)";
    for (const char* padding : {"\n", ";\n"}) {
        std::string source = forger;
        for (int line = 0; line < 100'000; ++line) source += padding;
        space.write("kim.cpp", source);
        const Json result = explained(space, {"echo", "kim.cpp"});
        EXPECT_EQ(summary_of(result), "RE 0");
        EXPECT_THAT(result.at("findings"), IsEmpty());
    }
}

}  // namespace
}  // namespace grader::e2e
