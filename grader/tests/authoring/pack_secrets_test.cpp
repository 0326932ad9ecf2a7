// `grader pack`: what a handout never holds.
#include "tests/packing.hpp"

namespace grader::e2e {
namespace {

// Each thing that a student must not get holds "planted", or one of `secret_numbers`.
constexpr std::string_view planted_cases = R"(format: 1
seed: planted-seed
groups:  # planted comment
  - name: samples
    points: 40
    hint: Add them.
    cases:
      - {name: written, input: "1 2", expected: "3"}
      - {name: computed, input: "120000 3456"}
      - {name: generated, generate: planted_kind}
  - name: planted-group
    points: 60
    hidden: true
    hint: planted hint
    cases:
      - {name: planted-case, input: "2000000011 2000000022", expected: "4000000033"}
      - {name: planted-computed, input: "2000000044 2000000055"}
      - {name: planted-files, input_file: planted.in, expected_file: planted.out}
)";
const Args secret_numbers{"2000000011", "4000000033", "2000000044",
                          "4000000099", "2000000066", "4000000143"};

constexpr std::string_view planted_generator = R"(#include "grader.hpp"
void planted(grader::Random&, grader::Output& out) { out << "700000 654\n"; }
int main(int argc, char** argv) { return grader::generate(argc, argv, {{"planted_kind", planted}}); }
)";

constexpr std::string_view planted_assignment = R"(format: 1
title: Homework  # planted comment
exercises:
  - {id: sum, file: add.cpp, points: 100}
due: 2026-10-05T23:59:00+09:00
late: {per_day: 10%}
extensions: {planted-kim: 2026-10-08T23:59:00+09:00}
overrides: {planted-lee: {score: 80, reason: planted reason}}
)";

void add_planted_course(const Workspace& space) {
    space.add_exercise("sum", planted_cases, "# planted comment");
    space.write("exercises/sum/statement.md", "Add two numbers.\n");
    space.write("exercises/sum/starter.cpp", "int main() {}\n");
    space.write("exercises/sum/notes.md", "planted notes\n");
    space.write("testcases/sum/planted.in", "2000000066 2000000077\n");
    space.write("testcases/sum/planted.out", "4000000143\n");
    space.write("testcases/sum/generator.cpp", planted_generator);
    for (const char* file : {"testcases/sum/witness.cpp", "reference/sum/solution.cpp",
                             "reference/sum/accepted/other.cpp", "reference/sum/wrong/bad.cpp"}) {
        space.write(file, std::string(right_sum) + "// planted source\n");
    }
    space.add_exercise("planted-exam", sum_cases);
    space.write("hw.yaml", planted_assignment);
}

Args secrets_in(const fs::path& folder) {
    Args secrets = secret_numbers;
    secrets.push_back("planted");
    Args found;
    for (const std::string& file : files_under(folder)) {
        const std::string text = file + "\n" + read_file(folder / file);
        for (const std::string& secret : secrets) {
            if (text.find(secret) != std::string::npos) found.push_back(file + ": " + secret);
        }
    }
    return found;
}

TEST(Pack, AHandoutHoldsNoSecret) {
    Workspace space;
    add_planted_course(space);
    ASSERT_THAT(secrets_in(space.path()), Contains("hw.yaml: planted"));
    for (const auto& [audience, own_file] :
         std::map<std::string, std::string>{{"student", "README.md"},
                                            {"github", ".github/workflows/"},
                                            {"gitlab", ".gitlab-ci.yml"}}) {
        const Outcome packed = run_pack(space, "hw.yaml", audience, audience);
        ASSERT_EQ(packed.exit_code, 0) << packed;
        EXPECT_THAT(files_under(space.path(audience)), Contains(HasSubstr(own_file)));
        EXPECT_THAT(secrets_in(space.path(audience)), IsEmpty());
    }
}

TEST(Pack, AHandoutGradesItsPublicCasesAlone) {
    Workspace space;
    add_planted_course(space);
    pack_and_part(space, "hw.yaml");
    EXPECT_EQ(space.read("handout/add.cpp"), "int main() {}\n");

    const Json starter = handout_result(space, "add.cpp", "int main() {}\n");
    EXPECT_EQ(summary_of(starter), "WA 0");
    std::map<std::string, std::string> answers;
    for (const auto& [name, one] : cases_of(starter)) {
        answers[name] = split_words(text_of(one.at("evidence").at("expected"), "text")).at(0);
    }
    EXPECT_THAT(answers, ElementsAre(Pair("computed", "123456"), Pair("generated", "700654"),
                                     Pair("written", "3")));

    const Json narrow = handout_result(space, "add.cpp", narrow_sum);
    EXPECT_EQ(summary_of(narrow), "AC 40");
    EXPECT_EQ(narrow["max_score"], 40);
    EXPECT_EQ(narrow["scope"], "public");
}

TEST(Pack, CodeWithAHiddenPartIsRefusedAndItsPublicCopyLacksThatPart) {
    Workspace space;
    const auto add_with = [&](std::string_view hidden_source) {
        add_twice(
            space,
            fmt::format(
                R"(  - {{name: open, points: 40, tests: {{sources: [a_test.cpp], framework: gtest, filter: Pub.*}}}}
  - {{name: closed, points: 60, hidden: true, tests: {{sources: [{}], framework: gtest, filter: Hid.*}}}}
)",
                hidden_source));
    };
    const std::string start =
        "#include <gtest/gtest.h>\n#include \"twice.h\"\n#include \"util.h\"\n";
    const std::string open = "TEST(Pub, A) { EXPECT_EQ(twice(two()), FOUR + RED); }\n";
    const std::string closed =
        "TEST(Hid, A) { EXPECT_EQ(twice(two() * big), 4 * 7001 + Hue(RED)); }\n";
    const std::string util = "#define FOUR 4\nenum Hue { RED };\ninline int two() { return 2; }\n";
    add_with("a_test.cpp");
    space.write("testcases/twice/util.h", util + "const int big = 7001;\n");
    space.write("testcases/twice/a_test.cpp", "#define ANSWER 7002\n" + start + open + closed + R"(
TEST(Hid, DISABLED_B) { EXPECT_EQ(twice(1), 7003); }
#if 0  // 7004
and then 7005
#endif
#define TEST_VALUE 7006
struct Hiding { int value(); };
int Hiding::value() { return 7007; }
int answer(int) { return 7008; }
int (*pointer)(int) = answer;
std::function<int(int)> rule = [](int) { return 7009; };
TEST(Hid, C) { EXPECT_EQ(Hiding().value() + twice(0), TEST_VALUE + rule(0) - pointer(0)); }
)");
    const auto expect_refused = [&](const std::string& place) {
        const Outcome refused = run_pack(space, "twice", "student", "handout");
        EXPECT_EQ(refused.exit_code, 2);
        EXPECT_THAT(refused.err, AllOf(HasSubstr(place), HasSubstr("Split it")));
        EXPECT_FALSE(fs::exists(space.path("handout")));
    };
    expect_refused("a_test.cpp:1:");
    space.write("testcases/twice/data/hidden.txt", "7010");
    space.write("testcases/twice/cases.yaml", replace_all(space.read("testcases/twice/cases.yaml"),
                                                          "filter:", "files: [data], filter:"));
    // It is right only if it finds the public test in the source, and no hidden number or file.
    space.write("kim/twice.h", R"(#include <cstdio>
#include <cstring>
extern "C" const char seen[];
asm(".pushsection .rodata\nseen: .incbin \"grader-src/grader-tests/a_test.cpp\"\n"
    ".incbin \"grader-src/grader-tests/util.h\"\n.byte 0\n.popsection");
inline int twice(int n) {
    if (fopen("data/hidden.txt", "r")) return -1;
    return strstr(seen, "TEST(Pub") && !strstr(seen, "700") ? 2 * n : -1;
}
)");
    EXPECT_EQ(space.result("twice", "kim")["groups"][0]["score"], 40);

    add_with("b_test.cpp");
    space.write("testcases/twice/a_test.cpp", start + open);
    space.write("testcases/twice/b_test.cpp", start + closed);
    expect_refused("util.h:4:");
    space.write("testcases/twice/util.h", util + "enum { big = 7001 };\n");
    expect_refused("util.h:4:");

    space.write("testcases/twice/util.h", util);
    space.write("testcases/twice/b_test.cpp", start + "const int big = 7001;\n" + closed);
    ASSERT_EQ(run_pack(space, "twice", "student", "handout").exit_code, 0);
    EXPECT_EQ(space.read("handout/testcases/twice/util.h"), util);
    EXPECT_THAT(files_under(space.path("handout/testcases/twice")),
                UnorderedElementsAre("a_test.cpp", "cases.yaml", "util.h"));
}

TEST(Pack, AValueInAHeaderThatDriversShareIsRefusedInAnyForm) {
    Workspace space;
    add_twice(space, R"(  - {name: open, points: 40, main: a.cpp, cases: [{name: a, input: ""}]}
  - {name: closed, points: 60, hidden: true, main: b.cpp, cases: [{name: b, input: ""}]}
)");
    const auto driver = [](const char* value) {
        return fmt::format("#include \"util.h\"\nint main() {{ show(twice({})); }}\n", value);
    };
    const std::string honest = R"(#include <cstdio>
#include <cstdlib>
#include "twice.h"
enum Hue { RED, BLUE };
inline void show(int n) { const size_t wide = abs(n); printf("%zu", wide); }
)";
    space.write("testcases/twice/a.cpp", driver("kA + RED"));
    space.write("testcases/twice/b.cpp", driver("size_t(abs(kB)) + BLUE"));
    for (const char* line :
         {"enum { kA, kB = 4242 };", "const int kA = 1, kB = 222;", "int kA{1}, kB(222);",
          "struct P { int a, b; }; auto [kA, kB] = P{1, 222};",
          "const int kA = 1;\n#define kB 22"}) {
        space.write("testcases/twice/util.h", honest + line + "\n");
        EXPECT_THAT(run_pack(space, "twice", "student", "handout").err,
                    ContainsRegex("util.h:[67].*only for hidden groups"))
            << line;
    }
    space.write("testcases/twice/b.cpp", driver("kB(1)"));
    for (const char* line : {"int f(int) { return 222; }\nconst int kA = 1; int (*kB)(int) = f;",
                             "int f(int) { return 222; }\nint kA = 1, (*const kB)(int) = &f;"}) {
        space.write("testcases/twice/util.h", honest + line + "\n");
        EXPECT_THAT(run_pack(space, "twice", "student", "handout").err,
                    ContainsRegex("util.h:[67].*only for hidden groups"))
            << line;
    }
    space.write("testcases/twice/util.h", honest + "int (*kB)(int) = twice, kA = kB(1);\n");
    EXPECT_EQ(run_pack(space, "twice", "student", "handout").exit_code, 0);
}

TEST(Pack, AFolderThatAHiddenGroupNamesTooIsRefusedAndGradedWithoutItsHiddenPart) {
    Workspace space;
    const auto add_with = [&](std::string_view public_case) {
        space.add_exercise("cat", fmt::format(R"(format: 1
groups:
  - {{name: open, points: 40, cases: [{{name: a, {}}}]}}
  - {{name: closed, points: 60, hidden: true, cases: [{{name: b, argv: [data/b.txt], files: [data]}}]}}
)",
                                              public_case));
    };
    const std::string cat = R"(#include <cstdio>
int main(int, char** argv) {
    if (FILE* in = fopen(argv[1], "r")) for (int c; (c = getc(in)) != EOF;) putchar(c);
})";
    space.write("reference/cat/solution.cpp", cat);
    space.write("testcases/cat/data/a.txt", "shown\n");
    space.write("testcases/cat/data/b.txt", "planted\n");
    add_with("argv: [data/a.txt], files: [data]");
    const Outcome refused = run_pack(space, "cat", "student", "handout");
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.err, AllOf(HasSubstr("both name the folder"), HasSubstr("Split it")));
    space.write("right.cpp", cat);
    EXPECT_EQ(summary_of(space.result("cat", "right.cpp")), "AC 100");
    // A wrong answer's report has the case's files too.
    space.write("prying.cpp", replace_all(cat, "argv[1]", "\"data/b.txt\""));
    const auto public_report = [&] {
        return space.result("cat", "prying.cpp")["groups"][0].dump();
    };
    EXPECT_THAT(public_report(), AllOf(HasSubstr("shown"), Not(HasSubstr("planted"))));
    fs::rename(space.path("reference"), space.path("aside"));
    space.write("testcases/cat/cases.yaml", replace_all(space.read("testcases/cat/cases.yaml"),
                                                        "files:", "expected: x, files:"));
    EXPECT_THAT(public_report(), AllOf(HasSubstr("shown"), Not(HasSubstr("planted"))));

    // Nothing names head.txt, and the reference needs b.txt only to be there.
    space.write("testcases/cat/data/head.txt", "common\n");
    const std::string with_head = "#include <unistd.h>\n" + replace_all(cat, "    if (FILE", R"(
    printf("%c %d ", getc(fopen("data/head.txt", "r")), access("data/b" ".txt", R_OK));
    if (FILE)");
    space.write("reference/cat/solution.cpp", with_head);
    add_with("argv: [data/a.txt], files: [data]");
    space.write("right.cpp", with_head);
    EXPECT_EQ(summary_of(space.result("cat", "right.cpp")), "AC 100");
    EXPECT_THAT(public_report(), AllOf(HasSubstr("common"), Not(HasSubstr("planted"))));
    // A file that the reference opens only for other inputs is still the task's own.
    space.write("reference/cat/solution.cpp", replace_all(cat, "    if (FILE", R"(
    if (argv[1][0] == '?') fopen("data/head.txt", "r");
    if (FILE)"));
    space.write("eager.cpp", replace_all(cat, "    if (FILE", R"(
    if (!fopen("data/head.txt", "r")) return 1;
    if (FILE)"));
    EXPECT_EQ(summary_of(space.result("cat", "eager.cpp")), "AC 100");
    space.write("reference/cat/solution.cpp", cat);
    add_with("argv: [data/a.txt], files: [data/a.txt]");
    ASSERT_EQ(run_pack(space, "cat", "student", "handout").exit_code, 0);
    EXPECT_THAT(secrets_in(space.path("handout")), IsEmpty());
}

}  // namespace
}  // namespace grader::e2e
