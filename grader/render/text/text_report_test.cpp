// Tests of the text report of one result.
#include "render/text/text_report.hpp"

#include <gmock/gmock.h>

#include "base/text.hpp"
#include "render/text/outline_text.hpp"

namespace grader::render {
namespace {

CaseResult wrong_case(std::string name, const std::string& input, std::string expected,
                      std::string actual) {
    return {.name = std::move(name),
            .verdict = Verdict::wa,
            .message = verbatim("The output differs from the answer."),
            .evidence = Evidence{.input_size = {input.size()},
                                 .input = {input},
                                 .expected = {.text = std::move(expected), .mark = 0},
                                 .actual = {.text = std::move(actual), .mark = 0}}};
}

Result passing_result() {
    const CaseResult right{.name = "right", .verdict = Verdict::ac};
    return {.exercise = "a-to-b",
            .files = {"kim.cpp"},
            .verdict = Verdict::ac,
            .score = Points{10000},
            .max_score = {10000},
            .groups = {{.name = "samples", .score = {7000}, .max_score = {7000}, .cases = {right}},
                       {.name = "overflow",
                        .score = {3000},
                        .max_score = {3000},
                        .hidden = true,
                        .cases = {right}}}};
}

void fail_group(Result& result, std::size_t index, const std::string& hint,
                std::vector<CaseResult> cases) {
    GroupResult& group = result.groups[index];
    result.verdict = Verdict::wa;
    result.score = *result.score - group.score;
    group.score = {};
    group.hint = verbatim(hint);
    group.cases = std::move(cases);
}

Result failing_in_secret() {
    Result result = passing_result();
    fail_group(result, 1, "Does every number fit?", {wrong_case("wraps", "5 7\n", "-1\n", "2\n")});
    return result;
}

Result not_compiling(std::string log) {
    return {.exercise = "a-to-b",
            .files = {"kim.cpp"},
            .message = verbatim("The submission does not compile."),
            .verdict = Verdict::ce,
            .score = Points{},
            .max_score = {10000},
            .compile_log = std::move(log)};
}

// Each begins with a newline, so that the expected text can start on a line of its own.
std::string report_of(const Result& result) {
    return "\n" + render_text(StudentView(result), {}, "grader check a-to-b kim.cpp");
}
std::string explanation_of(const Result& result) {
    return "\n" + outline_text(outline_of(StudentView(result)));
}

std::string finding_text(const Finding& finding, const TextStyle& style) {
    return outline_text({{{finding}}}, style);
}

TEST(TextReport, APassIsShortAndSaysWhenItIsOnlyPublic) {
    Result result = passing_result();
    result.compile_log = "kim.cpp:1:1: warning: unused\n";
    const std::string table = R"(
a-to-b  kim.cpp                                       100 / 100

  ok    samples        1/1                              70 / 70
  ok    overflow       1/1                              30 / 30
)";
    EXPECT_EQ(report_of(result), table);
    result.scope = Scope::public_only;
    EXPECT_EQ(report_of(result), table + "\nThis score covers the public cases only.\n");
}

TEST(TextReport, NoInputIsSaidToBeShownOnlyWhereNoneIs) {
    Result result = failing_in_secret();
    result.findings = {{.message = verbatim("this overflows"), .also_seen = true, .input = "7 8"}};
    EXPECT_TRUE(contains(explanation_of(result), "7 8"));
    EXPECT_FALSE(contains(explanation_of(result), "no input is shown"));
}

TEST(TextReport, AHiddenFailureGivesTheLineAndTheHintButNoValue) {
    Result result = failing_in_secret();
    EXPECT_EQ(explanation_of(result), R"(
Only hidden cases fail, so no input is shown.
  hint: Does every number fit?
)");
    result.findings = {{.where = {"kim.cpp", 14, 22},
                        .source_line = "    int next = value * 10 + 1;",
                        .message = verbatim("this multiplication overflows int"),
                        .detail = verbatim("500000000 * 10"),
                        .from_hidden = true}};
    EXPECT_EQ(report_of(result), R"(
a-to-b  kim.cpp                                        70 / 100

  ok    samples        1/1                              70 / 70
  FAIL  overflow       wrong answer                      0 / 30

kim.cpp:14: this multiplication overflows int
   14 |     int next = value * 10 + 1;
  hint: Does every number fit?
)");
    EXPECT_THAT(render_text(View::revealed(result), {}),
                testing::AllOf(testing::HasSubstr("  seen: 500000000 * 10\n"),
                               testing::HasSubstr("overflow/wraps: wrong answer\n")));
}

TEST(TextReport, OnlyTheSmallestPublicCaseIsExpanded) {
    Result result = failing_in_secret();
    fail_group(result, 0, "Does every number fit?",
               {wrong_case("long", "100 40021\n", "5\n", "4\n"),
                wrong_case("kim's case", "2 162\n", "5\n", "4\n")});
    result.groups[0].cases[1].evidence->witness = "2 → 4 → 8 → 81 → 162\n";
    result.counterexample = {.input = "1 2\n",
                             .expected = "2\n",
                             .actual = "1\n",
                             .message = verbatim("The output differs from the answer."),
                             .witness = "1 → 2"};
    EXPECT_EQ(report_of(result), R"(
a-to-b  kim.cpp                                         0 / 100

  FAIL  samples        wrong answer                      0 / 70
  FAIL  overflow       wrong answer                      0 / 30

samples/kim's case: wrong answer
  The output differs from the answer.
  input
    2 162
  expected            actual
    5                   4
    ^                   ^
  why the expected answer is right
    2 → 4 → 8 → 81 → 162

A small input that fails: wrong answer
  input
    1 2
  expected            actual
    2                   1
  why the expected answer is right
    1 → 2

  hint (samples, overflow): Does every number fit?

To run samples/kim's case alone:
  grader check a-to-b kim.cpp --case 'samples/kim'\''s case'
)");
}

TEST(TextReport, ACrashShowsSomeStderrAndIsNotRepeatedAsACounterexample) {
    Result result = passing_result();
    fail_group(result, 0, "",
               {{.name = "one",
                 .verdict = Verdict::re,
                 .message = verbatim("The program aborted."),
                 .evidence = Evidence{.input_size = {4},
                                      .input = {"1 2\n"},
                                      .expected = {"2\n"},
                                      .log = {"a\nb\nc\nd\ne\n"}}}});
    result.counterexample = {
        .input = "1 2\n", .expected = "2\n", .verdict = Verdict::re, .witness = "1 → 2"};
    EXPECT_EQ(explanation_of(result), R"(
samples/one: runtime error
  The program aborted.
  input
    1 2
  expected            actual
    2                   (nothing)
  stderr
    a
    b
    c
    d
    …
  why the expected answer is right
    1 → 2
)");
    result.findings = {{.where = {"kim.cpp", 4}, .message = verbatim("this divides by zero")}};
    EXPECT_THAT(explanation_of(result),
                testing::StartsWith(
                    "\nkim.cpp:4: this divides by zero\n\nsamples/one: runtime error\n  input\n"));
}

TEST(TextReport, ALongInputIsCutInACaseButNeverInACounterexample) {
    const std::string line = std::string(300, '7') + "\t8 \n";
    Result result = passing_result();
    fail_group(result, 0, "", {wrong_case("big", line, "1\n", "2\n")});
    result.counterexample = {.input = "2\n" + line, .expected = "1\n", .actual = "2\n"};
    EXPECT_THAT(explanation_of(result),
                testing::AllOf(testing::HasSubstr("  input (the start of 304 bytes)\n    " +
                                                  std::string(75, '7') + "…\n"),
                               testing::HasSubstr("  input\n    2\n    " + line + "  expected")));
    result.counterexample->input = line;
    EXPECT_THAT(explanation_of(result),
                testing::AllOf(testing::HasSubstr("  input\n    " + line),
                               testing::Not(testing::HasSubstr("A small input"))));
}

TEST(TextReport, ACompileErrorIsItsFirstErrorAndAHint) {
    Result result = not_compiling("a long log\n");
    result.message = Message("build.must_define", {{"function", "int solution()"}});
    result.findings = {{.kind = FindingKind::compile_error,
                        .where = {"과제.cpp", 3, 19},
                        .source_line = "\tputs(\"안녕\");\t\tsort(v);  // 정렬\r",
                        .message = verbatim("'sort' was not declared"),
                        .hint = verbatim("Add #include <algorithm>.")}};
    EXPECT_EQ(report_of(result), R"(
a-to-b  kim.cpp                                         0 / 100

The submission does not compile.

과제.cpp:3: 'sort' was not declared
    3 |     puts("안녕");       sort(v);  // 정렬
      |                         ^
  hint: Add #include <algorithm>.
)");
}

TEST(TextReport, WithoutAFindingTheLogIsShownUpToItsSecondError) {
    const std::string errors = "k.cpp:2: error: one\n  2 | x\nk.cpp:3: error: two\n  3 | y\n";
    EXPECT_EQ(explanation_of(not_compiling("k.cpp: In main:\n" + errors)), R"(
The submission does not compile.

k.cpp: In main:
k.cpp:2: error: one
  2 | x
… 2 more lines in --format json
)");
    EXPECT_EQ(outline_text(
                  {{{CompileLog{join(std::vector<std::string>(20, "warning\n"), "") + errors}}}}),
              "k.cpp:2: error: one\n  2 | x\n… 22 more lines in --format json\n");
}

TEST(TextReport, ALineIsToldOnceHoweverManyTestsShowIt) {
    Result result = passing_result();
    const auto leaking = [](const char* name) {
        return CaseResult{.name = name, .verdict = Verdict::wa, .message = Message("memory.leaks")};
    };
    fail_group(result, 0, "", {leaking("a"), leaking("b"), leaking("c")});
    result.groups[0].style = CaseStyle::tests;
    for (const int line : {4, 4, 9}) {
        result.findings.push_back({.where = {"kim.cpp", line},
                                   .message = verbatim("this leaks"),
                                   .group = "samples",
                                   .case_number = result.findings.size() + 1});
    }
    EXPECT_EQ(explanation_of(result), R"(
samples/a: failed
  It leaks memory.
kim.cpp:4: this leaks

samples/c: failed
  It leaks memory.
kim.cpp:9: this leaks
)");
}

TEST(TextReport, OurFaultIsSaidToBeOursBeforeItsCause) {
    Result result{
        .status = Status::not_graded, .reason = Reason::compiler, .message = verbatim("no g++")};
    EXPECT_THAT(explanation_of(result), testing::ContainsRegex("not a score of zero.*\nno g"));
    EXPECT_THAT(explanation_of(result), testing::HasSubstr("not in your program"));
    result.reason = Reason::ambiguous;
    EXPECT_THAT(explanation_of(result), testing::Not(testing::HasSubstr("not in your program")));
}

TEST(TextReport, WhatTheCheckerWroteForTheInstructorIsOnlyRevealed) {
    Result result = passing_result();
    fail_group(result, 0, "", {wrong_case("one", "1\n", "1\n", "2\n")});
    result.groups[0].cases[0].judge_message = "SECRET";
    EXPECT_THAT(render_text(View::revealed(result), {}), testing::HasSubstr("SECRET"));
    EXPECT_THAT(report_of(result), testing::Not(testing::HasSubstr("SECRET")));
}

TEST(TextReport, ALongSourceLineIsCutAroundTheCaret) {
    const Finding finding{.where = {"k.cpp", 1, 103},
                          .source_line = std::string(100, 'a') + "+x/y+" + std::string(100, 'b'),
                          .message = verbatim("this divides by zero")};
    EXPECT_EQ("\n" + finding_text(finding, {.width = 60}), R"(
k.cpp:1: this divides by zero
    1 | …aaaaaaaaaaaaaaaaaaaaaa+x/y+bbbbbbbbbbbbbbbbbbbbbbb…
      |                          ^
)");
}

TEST(TextReport, AFindingMayLackAColumnOrAPlace) {
    EXPECT_EQ(
        finding_text({.where = {"k.cpp", 2}, .source_line = "f();\x1b", .message = verbatim("bad")},
                     {}),
        "k.cpp:2: bad\n    2 | f();\\x1b\n");
    EXPECT_EQ(
        finding_text({.message = verbatim("there is no main"), .hint = verbatim("Write one.")}, {}),
        "there is no main\n  hint: Write one.\n");
}

}  // namespace
}  // namespace grader::render
