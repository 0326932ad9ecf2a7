// Tests of the class page and the feedback page.
#include "render/html/pages.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "course/totals/class_statistics.hpp"
#include "render/html/html.hpp"

namespace grader::render {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr Points whole(std::int64_t points) {
    return {points * 100};
}

// The exercise `sum`, with the groups `samples` (40, public) and `large` (60, hidden).
Result sum_result(Verdict samples, Verdict large) {
    const auto group = [](const char* name, Points worth, bool hidden, Verdict verdict) {
        return GroupResult{.name = name,
                           .score = verdict == Verdict::ac ? worth : Points{},
                           .max_score = worth,
                           .hidden = hidden,
                           .cases = {{.name = name + std::string("-case"), .verdict = verdict}}};
    };
    Result result{.exercise = "sum",
                  .verdict = samples == Verdict::ac ? large : samples,
                  .max_score = whole(100),
                  .groups = {group("samples", whole(40), false, samples),
                             group("large", whole(60), true, large)}};
    result.score = result.groups[0].score + result.groups[1].score;
    return result;
}

Result ungraded_sum(Status status, Reason reason, const std::string& message) {
    return {.exercise = "sum",
            .status = status,
            .reason = reason,
            .message = verbatim(message),
            .max_score = whole(100)};
}

StudentGrade student_grade_for(const std::string& student, const Result& result) {
    return {.student = student,
            .name = student,
            .status = result.status,
            .raw_score = result.score,
            .score = result.score,
            .max_score = result.max_score,
            .parts = {exercise_grade_of(result, {})}};
}

void enrol(ClassSummary& summary, int count, const Result& result) {
    for (int i = 0; i < count; ++i)
        summary.student_grades.push_back(
            student_grade_for("s" + std::to_string(summary.student_grades.size()), result));
}

std::string page_for(const StudentGrade& student_grade, const Result& result,
                     const std::string& source) {
    return render_feedback(
        {"Homework", student_grade,
         redacted(
             {{"Sum", student_grade.parts.at(0), View::revealed(result), {{"kim.cpp", source}}}}),
         LatePolicy()});
}

std::string page_for(const Result& result, const std::string& source = "int main() {}\n") {
    return page_for(student_grade_for("kim", result), result, source);
}

std::size_t occurrences(std::string_view page, std::string_view part) {
    return (page.size() - replace_all(page, part, "").size()) / part.size();
}

TEST(Distribution, LeavesOutThoseWithoutAGradeAndKeepsFullMarksApart) {
    std::vector<StudentGrade> student_grades{{.status = Status::missing, .max_score = whole(100)}};
    for (const std::int64_t hundredths : {10000, 0, 999, 1000, 9999, 9000})
        student_grades.push_back({.score = Points{hundredths}, .max_score = whole(100)});
    const totals::Distribution all = totals::distribution_of(student_grades);
    std::vector<std::size_t> counts;
    for (const totals::ScoreBin& bin : all.bins) counts.push_back(bin.students);
    EXPECT_THAT(counts, testing::ElementsAre(2, 1, 0, 0, 0, 0, 0, 0, 0, 2, 1));
    EXPECT_EQ(all.graded, 6U);
    EXPECT_EQ(to_string(all.median), "50");
    EXPECT_EQ(to_string(all.mean), "51.66");
}

TEST(ClassStatistics, RatesCountOnlyTheProgramsThatReachedAGroup) {
    ClassSummary summary;
    enrol(summary, 3, sum_result(Verdict::ac, Verdict::ac));
    enrol(summary, 2, sum_result(Verdict::ac, Verdict::wa));
    enrol(summary, 4, sum_result(Verdict::wa, Verdict::skip));
    Result broken = sum_result(Verdict::skip, Verdict::skip);
    broken.verdict = Verdict::ce;
    enrol(summary, 7, broken);
    enrol(summary, 1, ungraded_sum(Status::missing, Reason::not_submitted, ""));
    const totals::ExerciseStatistics sum =
        totals::statistics_by_exercise(summary.student_grades).at(0);
    EXPECT_EQ(std::pair(sum.compiled, sum.not_compiled), std::pair(9UL, 7UL));
    const totals::GroupRate& large = sum.groups.at(1);
    EXPECT_EQ(std::tuple(large.passed, large.failed, large.skipped), std::tuple(3UL, 2UL, 4UL));
}

TEST(IndexPage, PointsOutAGroupOnlyWhenNearlyEverybodyFails) {
    ClassSummary summary;
    enrol(summary, 9, sum_result(Verdict::ac, Verdict::wa));
    enrol(summary, 1, sum_result(Verdict::ac, Verdict::ac));
    EXPECT_THAT(render_index(summary),
                HasSubstr("9 of 10 programs fail the group large, and 9 of them first at the case "
                          "large-case."));
    enrol(summary, 1, sum_result(Verdict::ac, Verdict::ac));
    EXPECT_THAT(render_index(summary), HasSubstr("Nothing needs your attention"));
}

TEST(IndexPage, SaysARemarkOnce) {
    ClassSummary summary;
    enrol(summary, 3, sum_result(Verdict::ac, Verdict::ac));
    for (StudentGrade& student_grade : summary.student_grades)
        student_grade.attention = {"marked late"};
    EXPECT_EQ(occurrences(render_index(summary), "marked late"), 1U);
}

TEST(IndexPage, FlagsTheStudentsThatTheClassesLinesAreAboutWhateverTheirWords) {
    ClassSummary summary;
    enrol(summary, 2, sum_result(Verdict::ac, Verdict::ac));
    summary.attention = {"Not graded: " + summary.student_grades[0].student + "."};
    EXPECT_EQ(occurrences(render_index(summary), "graded attention"), 0U);
    summary.attention_students = {summary.student_grades[1].student};
    EXPECT_EQ(occurrences(render_index(summary), "graded attention"), 1U);
}

TEST(IndexPage, EncodesALinkOnTopOfTheFileName) {
    const StudentGrade student_grade =
        student_grade_for("a/b #김", sum_result(Verdict::ac, Verdict::ac));
    EXPECT_THAT(render_index({.student_grades = {student_grade}}),
                HasSubstr("href=\"feedback/a%252Fb%20%23%EA%B9%80.html\""));
}

TEST(IndexPage, ShowsChangesEvenOfAStudentWhoLeft) {
    const std::string page = render_index({.changes = {{"gone", whole(70), {}, "withdrawn"}}});
    EXPECT_THAT(page, AllOf(HasSubstr(">gone</th><td>70</td>"), HasSubstr("withdrawn"),
                            HasSubstr("Nobody has a score yet"), Not(HasSubstr("feedback/"))));
}

TEST(FeedbackPage, ShowsTheFiguresOfAGradeAndNoneOfItsRemarks) {
    const Result result = sum_result(Verdict::ac, Verdict::wa);
    StudentGrade student_grade = student_grade_for("kim", result);
    student_grade.days_late = 2;
    student_grade.penalty = whole(8);
    student_grade.attention = student_grade.notes = {"private"};
    EXPECT_THAT(page_for(student_grade, result, ""),
                AllOf(testing::ContainsRegex("2 days late.*<td>−8<"), Not(HasSubstr("private"))));
    student_grade.override = Override{Points{}, "private"};
    EXPECT_THAT(page_for(student_grade, result, ""),
                AllOf(HasSubstr("set by your instructor</th><td>0<"), Not(HasSubstr("private"))));
}

TEST(FeedbackPage, AnUngradedResultIsNoZeroAndKeepsItsMessageBack) {
    EXPECT_THAT(page_for(ungraded_sum(Status::not_graded, Reason::ambiguous, "also lee.cpp")),
                AllOf(HasSubstr("Not graded yet"), HasSubstr("not clear which files"),
                      Not(HasSubstr("lee.cpp")), Not(HasSubstr("<b>0</b>"))));
}

TEST(FeedbackPage, MarksAFindingOnItsLineHoweverLongTheFile) {
    Result result = sum_result(Verdict::ac, Verdict::wa);
    result.findings = {{.where = {"kim.cpp", 5001, 13}, .message = verbatim("it overflows")}};
    const std::string page =
        page_for(result, replace_all(std::string(5000, '\n'), "\n", "//\n") + "/* 합 */ a + b\n");
    EXPECT_THAT(page, AllOf(HasSubstr("href=\"#e1-f1-l5001\""),
                            HasSubstr("id=\"e1-f1-l5001\" class=\"flagged\"><code>/* 합 */ a "
                                      "<mark>+</mark> b</code><p>it overflows</p>")));
    EXPECT_EQ(occurrences(page, "Lines are left out"), 1U);
    EXPECT_EQ(occurrences(page, "<li data-line"), 1011U);
}

TEST(FeedbackPage, ShowsAnInputOnceAndMarksTheDifference) {
    Result result = sum_result(Verdict::wa, Verdict::wa);
    result.groups[0].cases[0].evidence = {.input = {"1 2\n"},
                                          .expected = {.text = "1 33\n", .mark = 2},
                                          .actual = {.text = "1 44\n", .mark = 2}};
    result.counterexample = {.input = "1 2\n", .witness = "one and two"};
    EXPECT_THAT(page_for(result), AllOf(HasSubstr("1 <mark>44</mark>"), HasSubstr("one and two"),
                                        Not(HasSubstr("A small input"))));
    result.counterexample->input = "0 0\n";
    EXPECT_THAT(page_for(result), AllOf(HasSubstr("samples/samples-case"), HasSubstr("0 0"),
                                        Not(HasSubstr("large-case"))));
}

// Both pages, with `text` wherever a user's words can go.
std::string pages_full_of(const std::string& text) {
    Result result = sum_result(Verdict::re, Verdict::wa);
    result.exercise = result.groups[0].name = text;
    result.groups[0].hint = verbatim(text);
    const Excerpt excerpt{.text = text, .mark = 1};
    result.groups[0].cases = {{.name = text,
                               .verdict = Verdict::re,
                               .message = verbatim(text),
                               .evidence = Evidence{{}, excerpt, excerpt, excerpt, excerpt, text}}};
    result.findings = {{{}, {text, 1, 1}, text, verbatim(text), verbatim(text), verbatim(text)}};
    result.counterexample = {text + "!", text, text, Verdict::wa, verbatim(text), text};
    StudentGrade student_grade = student_grade_for(text, result);
    student_grade.days_late = 1;
    student_grade.submitted = text;
    student_grade.override = Override{{}, text};
    student_grade.attention = student_grade.notes = {text};
    student_grade.parts[0].mistakes = {{text, text}};
    student_grade.marks = {
        .manual = {{{text, whole(20)}, whole(1)}},
        .comment = text,
        .annotations = {{text, text, {}, CodeLine{text, text, 1, text}},
                        {.text = text, .line = CodeLine{text, text, 1, "gone" + text}}}};
    Result broken = result;
    broken.verdict = Verdict::ce;
    broken.compile_log = text;
    student_grade.parts.push_back(exercise_grade_of(broken, {}));
    return render_index({text, {student_grade, student_grade}, {text}, {{text, {}, {}, text}}}) +
           render_feedback(
               {text, student_grade,
                redacted({{text, student_grade.parts.at(0), View::revealed(result), {{text, text}}},
                          {text, student_grade.parts.at(1), View::revealed(broken), {}}})});
}

RC_GTEST_PROP(Pages, NoTextAddsMarkupOrBreaksTheEncoding, (std::string text)) {
    std::erase(text, '\n');
    std::erase(text, '`');
    const std::string plain = pages_full_of("xx");
    const std::string hostile = pages_full_of("xx" + text + "\"><b>{{title}}\xff");
    RC_ASSERT(is_utf8(hostile));
    for (const char sign : {'<', '>', '"'})
        RC_ASSERT(std::ranges::count(hostile, sign) == std::ranges::count(plain, sign));
}

TEST(Pages, BackquotesSetCodeAndNothingElse) {
    EXPECT_EQ(prose_html("Add `<late>` to `it"), "Add <code>&lt;late&gt;</code> to `it");
}

TEST(Pages, TheSameDataGivesTheSameBytesOnEveryThread) {
    std::vector<std::string> pages(16);
    parallel_for(pages.size(), 4, [&](std::size_t i) { pages[i] = pages_full_of("same"); });
    EXPECT_THAT(pages, testing::Each(pages_full_of("same")));
}

}  // namespace
}  // namespace grader::render
