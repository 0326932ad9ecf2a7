// Tests of the reports for JUnit, GitHub and Gradescope.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <pugixml.hpp>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "render/ci/github.hpp"
#include "render/formats.hpp"
#include "store/json.hpp"

namespace grader::render {
namespace {

using testing::HasSubstr;
using testing::Not;

// `groups` groups of one point, each failed, with `text` wherever a student can put some.
Result failed_with(const std::string& text, int groups = 1) {
    Result result{.exercise = "sum",
                  .files = {text + ".cpp"},
                  .verdict = Verdict::re,
                  .score = Points{},
                  .max_score = {100 * groups},
                  .findings = {{.where = {text + ".cpp", 3, 1},
                                .source_line = text,
                                .detail = verbatim(text)}},
                  .counterexample = Counterexample{.input = "1", .actual = text}};
    const Evidence evidence{.actual = {printable(text)}, .log = {printable(text)}};
    for (int i = 0; i < groups; ++i) {
        result.groups.push_back({.name = "g" + std::to_string(i),
                                 .max_score = {100},
                                 .cases = {{.name = "c",
                                            .verdict = Verdict::re,
                                            .message = verbatim(text),
                                            .evidence = evidence}}});
    }
    return result;
}

Scorecard card_with(const Result& result, Points weight = {10000}) {
    Scorecard card{.title = "Homework", .is_assignment = true};
    const ExerciseGrade part = exercise_grade_of(result, weight);
    card.exercises.push_back({StudentView(result), part});
    for (const std::string& file : result.files) card.exercises[0].paths[file] = "src/" + file;
    card.total = {
        .status = result.status, .score = part.earned, .max_score = weight, .parts = {part}};
    return card;
}

std::string in_format(std::string_view name, const Scorecard& card) {
    return find_format(name)->render(card, {});
}

// The lines that follow the log.
std::vector<std::string> commands_of(const Scorecard& card) {
    const std::string out = in_format("github", card);
    const std::string end = "\n::" + split_lines(out)[0].substr(17) + "::\n";
    return split_lines(out.substr(out.find(end) + end.size()));
}

std::vector<std::string> every_format(const Scorecard& card) {
    return {render_text(card, {}), in_format("junit", card), in_format("gradescope", card),
            join(commands_of(card), "\n"), render_step_summary(card, mib(1))};
}

TEST(Formats, SayThatACaseIsHiddenOnlyWhereItIsNotShown) {
    Result result{.exercise = "sum", .verdict = Verdict::wa, .score = Points{}, .max_score = {100}};
    result.groups.push_back({.name = "large", .max_score = {100}});
    result.groups[0].hidden = true;
    result.groups[0].cases.push_back(
        {.name = "Sum.Large", .verdict = Verdict::wa, .report = verbatim("expected 42")});
    Scorecard card = card_with(result);
    EXPECT_THAT(in_format("junit", card),
                testing::AllOf(HasSubstr("case is hidden"), Not(HasSubstr("expected 42"))));
    card.exercises[0].view = View::revealed(result);
    EXPECT_THAT(in_format("junit", card),
                testing::AllOf(Not(HasSubstr("case is hidden")), HasSubstr("expected 42")));
}

RC_GTEST_PROP(Formats, StayWellFormedForAnyBytes, (const std::string& bytes)) {
    const std::string text = bytes + std::string(1, '\0') + "]]>\xef\xbf\xbf\r\n::error::##[error]";
    const Scorecard card = card_with(failed_with(text));
    const std::string xml = in_format("junit", card);
    RC_ASSERT(printable(xml) == xml);
    RC_ASSERT(!contains(xml, "&#"));
    RC_ASSERT(static_cast<bool>(pugi::xml_document().load_string(xml.c_str())));
    RC_ASSERT(store::Json::accept(in_format("gradescope", card)));
    RC_ASSERT(store::Json::accept(in_format("json", card)));
    const std::vector<std::string> commands = commands_of(card);
    RC_ASSERT(commands.size() == 2U);
    RC_ASSERT(is_utf8(commands[0]));
    RC_ASSERT(commands[0].find('\r') == std::string::npos);
    RC_ASSERT(!contains(commands[0], "##["));
}

TEST(Formats, SayWhenOnlyPublicCasesCount) {
    Result result = failed_with("x");
    for (const std::string& out : every_format(card_with(result)))
        EXPECT_THAT(out, Not(HasSubstr("public cases only")));
    result.scope = Scope::public_only;
    for (const Verdict verdict : {Verdict::re, Verdict::ce}) {
        result.verdict = verdict;
        Scorecard card = card_with(result);
        EXPECT_EQ(store::Json::parse(in_format("json", card))["scope"], "public");
        for (const bool is_assignment : {true, false}) {
            card.is_assignment = is_assignment;
            for (const std::string& out : every_format(card))
                EXPECT_THAT(out, HasSubstr("public cases only"));
        }
    }
}

TEST(Github, EscapesAPlaceAndStopsAtTenAnnotations) {
    const std::vector<std::string> commands = commands_of(card_with(failed_with("a,b:50%", 12)));
    ASSERT_EQ(commands.size(), 11U);
    EXPECT_THAT(commands[9],
                testing::StartsWith("::error file=src/a%2Cb%3A50%25.cpp,line=3,title=sum/g9%3A "));
    EXPECT_THAT(commands[10], HasSubstr("2 more failures"));
}

TEST(Github, TheSummaryIsTextAndFitsItsRoom) {
    Result result = failed_with("x", 100);
    result.groups[0].name = "a|<b>*\n";
    const std::string summary = render_step_summary(card_with(result), kib(1));
    EXPECT_LE(summary.size(), 1024U);
    EXPECT_THAT(summary, HasSubstr(R"(| sum | a\|\<b\>\*\\n | )"));
    EXPECT_THAT(summary, testing::EndsWith("| 0 / 1 |\n\nThe rest is in the log.\n"));
}

TEST(Github, NoCommandIsLeftForStderr) {
    EXPECT_EQ(without_commands("::a::\n \u00a0::b::\nstd::c ##[d]\r::e"),
              "\\x3a:a::\n \u00a0\\x3a:b::\nstd::c ##\\x5bd]\\r::e");
}

TEST(Gradescope, MaximaAddUpToTheWeight) {
    Result result = failed_with("x", 3);
    result.groups[1].score = *(result.score = Points{100});
    const auto tests =
        store::Json::parse(in_format("gradescope", card_with(result, {1000})))["tests"];
    EXPECT_EQ(tests[0]["max_score"], 3.33);
    EXPECT_EQ(tests[1]["max_score"], 3.34);
    EXPECT_EQ(tests[1]["score"], 3.34);
    EXPECT_EQ(tests[2]["max_score"], 3.33);
}

TEST(Formats, OurFaultIsNoZeroAndNoFailure) {
    const Scorecard card = card_with({.exercise = "sum",
                                      .status = Status::not_graded,
                                      .message = verbatim("The disk is full.")});
    const auto json = store::Json::parse(in_format("gradescope", card));
    EXPECT_FALSE(json.contains("score"));
    EXPECT_FALSE(json.contains("tests"));
    EXPECT_THAT(json["output"].get<std::string>(), HasSubstr("The disk is full."));
    EXPECT_THAT(in_format("junit", card), HasSubstr(R"(tests="1" failures="0" errors="1")"));
}

}  // namespace
}  // namespace grader::render
