// What cases.yaml and exercise.yaml mean for a score, and what a broken one does.
#include "tests/harness.hpp"

namespace grader::e2e {
namespace {

constexpr std::string_view echo_program = R"(#include <cstdio>
int main() {
    for (int c; (c = getchar()) != EOF;) putchar(c);
}
)";

constexpr std::string_view groups_of_every_rule = R"(format: 1
groups:
  - name: passes
    points: 10
    cases: [{name: a, input: wait, expected: x}]
  - name: shares
    points: 20
    cases:
      - {name: b, input: x, expected: x}
      - {name: c, input: x, expected: y}
      - {name: d, input: x, expected: x}
  - name: all-or-nothing
    points: 30
    scoring: all
    cases:
      - {name: e, input: x, expected: x}
      - {name: f, input: x, expected: y}
      - {name: g, input: x, expected: x}
  - name: need-unmet
    points: 15
    needs: [passes, shares]
    cases: [{name: h, input: x, expected: x}]
  - name: need-skipped
    points: 20
    needs: [need-unmet]
    cases: [{name: i, input: x, expected: x}]
  - name: need-met
    points: 5
    scoring: all
    needs: [passes]
    cases: [{name: j, input: x, expected: x}]
)";

// Prints ANSWER. In its first run it makes a file, and waits until the test removes that.
constexpr std::string_view waiting_program = R"(#include <unistd.h>
#include <cstdio>
int main() {
#ifndef __OPTIMIZE__
    if (getchar() == 'w') fclose(fopen("waiting", "w"));
#endif
    for (int i = 0; i < 10000 && access("waiting", F_OK) == 0; ++i) usleep(10000);
    puts("ANSWER");
}
)";

/// Lets the waiting programs go on once exactly `count` of them are running. False if that never is
/// so.
bool release_together(const Workspace& space, std::size_t count) {
    Args waiting;
    const bool met = eventually([&] {
        waiting = files_under(space.temporary());
        std::erase_if(waiting, [](const std::string& file) { return !file.ends_with("/waiting"); });
        return waiting.size() == count;
    });
    for (const std::string& file : waiting) fs::remove(space.temporary() / file);
    return met;
}

Args group_scores_of(const Json& result) {
    Args groups;
    for (const Json& group : result.at("groups")) {
        groups.push_back(
            fmt::format("{}: {}", verdicts_of(group), group.at("score").get<double>()));
    }
    return groups;
}

// Jobs are shared among students, so it takes a class to keep several busy.
TEST(Suites, GroupsScoreByTheirRulesOneAtATimeAndSideBySide) {
    const Args answers{"x", "y", "z"};
    for (const std::size_t jobs : {std::size_t{1}, answers.size()}) {
        SCOPED_TRACE(jobs);
        const Workspace space;  // With a cache of its own, so that every case runs again.
        space.add_exercise("letter", groups_of_every_rule, "limits: {time: 60s}");
        for (const std::string& answer : answers)
            space.write("class/" + answer + ".cpp", replace_all(waiting_program, "ANSWER", answer));
        Process grading = space.start({"grade", "letter", "class", "--out", "out", "--no-explain",
                                       "--jobs", std::to_string(jobs)});
        for (std::size_t released = 0; released < answers.size(); released += jobs)
            ASSERT_TRUE(release_together(space, jobs));
        ASSERT_EQ(grading.wait().exit_code, 0);

        EXPECT_THAT(space.summaries("letter"),
                    ElementsAre(Pair("x", "WA 28.33"), Pair("y", "WA 6.67"), Pair("z", "WA 0")));
        const auto results = space.results("letter");
        EXPECT_THAT(group_scores_of(results.at("x")),
                    ElementsAre("AC: 10", "AC WA AC: 13.33", "AC WA SKIP: 0", "SKIP: 0", "SKIP: 0",
                                "AC: 5"));
        EXPECT_THAT(group_scores_of(results.at("y")),
                    ElementsAre("WA: 0", "WA AC WA: 6.67", "WA SKIP SKIP: 0", "SKIP: 0", "SKIP: 0",
                                "SKIP: 0"));
    }
}

TEST(Suites, AStudentSeesNothingOfAHiddenCase) {
    const Workspace space;
    space.add_sum();
    // It tries to carry the hidden input out in each thing that a report might show.
    space.write("kim.cpp", R"(#include <cstdio>
int main() {
    long long a, b;
    if (scanf("%lld %lld", &a, &b) != 2) return 1;
    fprintf(stderr, "saw %lld\n", a);
    printf("%lld\n", a < 100 ? a + b : b);
})");
    const Args secrets{"past-int", "2000000011", "2000000022", "4000000033"};
    for (const char* format : {"text", "json"}) {
        const Outcome student = space.check("sum", "kim.cpp", {"--format", format});
        const Outcome instructor = space.check("sum", "kim.cpp", {"--format", format, "--reveal"});
        for (const std::string& secret : secrets) {
            EXPECT_THAT(student.out + student.err, Not(HasSubstr(secret)));
            EXPECT_THAT(instructor.out, HasSubstr(secret));
        }
    }
    const Json view = space.check("sum", "kim.cpp", {"--format", "json"}).json();
    EXPECT_EQ(summary_of(view), "WA 40");
    const Json& hidden = view.at("groups").at(1).at("cases").at(0);
    EXPECT_EQ(hidden.at("verdict"), "WA");
    EXPECT_TRUE(hidden.at("cpu_ms").is_null());
    EXPECT_TRUE(hidden.at("memory_kb").is_null());
    EXPECT_EQ(space.check("sum", "kim.cpp", {"--case", "past-int"}).exit_code, 2);
    EXPECT_EQ(space.check("sum", "kim.cpp", {"--case", "small"}).exit_code, 0);
}

TEST(Suites, TheReferenceAnswersWhereNoAnswerIsGiven) {
    const Workspace space;
    space.add_exercise("sum", replace_all(sum_cases, ", expected: \"4000000033\"", ""));
    space.write("kim.cpp", right_sum);
    const auto graded_against = [&](std::string_view reference) {
        space.write("reference/sum/solution.cpp", reference);
        return summary_of(space.result("sum", "kim.cpp"));
    };
    EXPECT_EQ(graded_against(right_sum), "AC 100");
    EXPECT_EQ(graded_against(narrow_sum), "WA 40") << "a cached answer outlived its reference";

    for (const char* broken : {"int main() { return 1; }\n", "int main() { oops }\n"}) {
        space.write("reference/sum/solution.cpp", broken);
        const Outcome outcome = space.check("sum", "kim.cpp");
        EXPECT_EQ(outcome.exit_code, 2);
        EXPECT_THAT(outcome.err, HasSubstr("solution.cpp"));
        EXPECT_EQ(outcome.out, "");
    }
}

TEST(Suites, DataReachesAProgramCleanAndAsTyped) {
    const Workspace space;
    space.write("hex.cpp", R"(#include <cstdio>
int main() {
    for (int c; (c = getchar()) != EOF;) printf("%02x", c);
})");
    space.add_exercise("hex", R"(format: 1
groups:
  - name: all
    points: 100
    cases:
      - {name: leading-zero, input: 010, expected: 3031300a}
      - {name: keyword, input: no, expected: 6e6f0a}
      - {name: notepad, input_file: notepad.in, expected_file: notepad.out}
      - {name: powershell, input_file: powershell.in, expected_file: powershell.out}
)");
    space.write("testcases/hex/notepad.in", "\xef\xbb\xbfx\r\ny");
    space.write("testcases/hex/notepad.out", std::string("\xef\xbb\xbf") + "780a790a\r\n");
    space.write("testcases/hex/powershell.in", transcode("x\r\n", "UTF-8", "UTF-16").value());
    space.write("testcases/hex/powershell.out", transcode("780a\r\n", "UTF-8", "UTF-16").value());
    EXPECT_EQ(verdicts_of(space.result("hex", "hex.cpp").at("groups").at(0)), "AC AC AC AC");
}

TEST(Suites, TheComparisonDecidesHowMuchSpacingMatters) {
    const Workspace space;
    space.write("echo.cpp", echo_program);
    const std::string cases = suite_of({{"same", "1 2\n", "1 2\n"},
                                        {"trailing-space", "1 2 \n", "1 2\n"},
                                        {"other-lines", "1\n2\n", "1 2\n"},
                                        {"extra-token", "1 2 3\n", "1 2\n"}});
    const auto verdicts_with = [&](std::string_view settings) {
        space.add_exercise("echo", cases, settings);
        return verdicts_of(space.result("echo", "echo.cpp").at("groups").at(0));
    };
    EXPECT_EQ(verdicts_with(""), "AC AC AC WA");
    EXPECT_EQ(verdicts_with("compare: lines"), "AC AC WA WA");
    EXPECT_EQ(verdicts_with("compare: exact"), "AC WA WA WA");
}

TEST(Suites, TheExerciseChoosesTheStandard) {
    const Workspace space;
    space.write("kim.cpp", R"(#include <cstdio>
int main() { printf("%ld %d\n", __cplusplus, ONLINE_JUDGE); })");
    const std::string cases = suite_of({{"17", "-", "201703 1"}, {"14", "-", "201402 1"}});
    space.add_exercise("usual", cases);
    space.add_exercise("older", cases, "compile: {standard: gnu++14}");
    EXPECT_EQ(verdicts_of(space.result("usual", "kim.cpp").at("groups").at(0)), "AC WA");
    EXPECT_EQ(verdicts_of(space.result("older", "kim.cpp").at("groups").at(0)), "WA AC");
}

TEST(Suites, YamlWorksHoweverItIsSaved) {
    const Workspace space;
    space.write("kim.cpp", narrow_sum);
    const std::string crlf = replace_all(sum_cases, "\n", "\r\n");
    for (const char* encoding : {"UTF-8", "UTF-16LE", "UTF-16BE"}) {
        space.add_exercise("sum", transcode("\xef\xbb\xbf" + crlf, "UTF-8", encoding).value());
        EXPECT_EQ(summary_of(space.result("sum", "kim.cpp")), "WA 40") << encoding;
    }
}

TEST(Suites, ABrokenFileExitsTwoWithThePlaceAndTheCause) {
    struct Slip {
        std::string right, wrong, place, cause;
    };
    const std::vector<Slip> slips{
        {"points: 40", "pionts: 40", ":4:5:", "points"},
        {"points: 40", "points: 40\n    points: 50", ":5:5:", "points"},
        {"points: 40", "points: many", ":4:13:", "many"},
        {"hint: Does", "hint: \"Does", ":11:11:", "quote"},
        {"input: \"1 2\"", "input_file: absent.in", ":6:35:", "absent.in"},
        {"hidden: true", "needs: [smaples]", ":10:13:", "samples"},
        {"format: 1", "format: 2", ":1:9:", "format"},
    };
    const Workspace space;
    space.write("class/kim.cpp", right_sum);
    for (const Slip& slip : slips) {
        SCOPED_TRACE(slip.wrong);
        space.add_exercise("sum", replace_all(sum_cases, slip.right, slip.wrong));
        for (const Outcome& outcome : {space.check("sum", "class/kim.cpp"), space.grade("sum")}) {
            EXPECT_EQ(outcome.exit_code, 2);
            EXPECT_THAT(outcome.err,
                        AllOf(HasSubstr("cases.yaml" + slip.place), HasSubstr(slip.cause)));
        }
    }
    EXPECT_THAT(files_under(space.path("out")), IsEmpty());
}

TEST(Suites, YamlPastItsLimitsIsRefused) {
    std::string aliases = "a0: &a0 [x, x]\n";
    for (int i = 1; i < 25; ++i) aliases += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
    const std::string nested = "a: " + std::string(5000, '[') + std::string(5000, ']');
    const Workspace space;
    space.write("kim.cpp", right_sum);
    for (const auto& [yaml, cause] : {std::pair(aliases, "alias"), std::pair(nested, "deep")}) {
        space.add_exercise("sum", "format: 1\n" + yaml);
        const Outcome outcome = space.check("sum", "kim.cpp");
        EXPECT_EQ(outcome.exit_code, 2);
        EXPECT_THAT(outcome.err,
                    AllOf(ContainsRegex("cases.yaml:[0-9]+:[0-9]+:"), HasSubstr(cause)));
    }
}

}  // namespace
}  // namespace grader::e2e
