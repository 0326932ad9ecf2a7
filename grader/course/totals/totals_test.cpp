// Tests of totals, lateness and overrides.
#include "course/totals/totals.hpp"

#include <fmt/format.h>

#include "base/time.hpp"
#include "course/totals/history.hpp"
#include "spec/assignment.hpp"
#include "spec/testing.hpp"

namespace grader::totals {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::string_view usual_policy = "late: {per_day: 10%, grace: 15m, max_days: 3}\n";

Assignment due_at_noon(std::string_view rules, std::string_view more = {}) {
    const std::string text =
        fmt::format("format: 1\nexercises: a\ndue: 2026-10-05T12:00:00+09:00\n{}{}", rules, more);
    return spec::read_assignment(spec::yaml::parse(text, "hw.yaml"), "hw");
}

ExerciseGrade earning(std::int64_t hundredths) {
    return {.weight = {10000}, .earned = Points{hundredths}};
}
ExerciseGrade without_score(Status status) {
    return {.status = status, .weight = {5000}};
}

Timing recorded_at(std::string_view time) {
    return {.recorded = parse_time(time).value().wall};
}

StudentGrade kims_total(const Assignment& assignment, const Timing& timing,
                        std::vector<ExerciseGrade> parts = {earning(8000)}) {
    return total_of({.student = "kim", .attempts = {{.timing = timing, .parts = std::move(parts)}}},
                    assignment)
        .grade;
}

/// "raw - penalty = score, days".
std::string arithmetic_of(const StudentGrade& student_grade) {
    const auto shown = [](std::optional<Points> points) {
        return points ? to_string(*points) : "null";
    };
    return fmt::format("{} - {} = {}, {}", shown(student_grade.raw_score),
                       shown(student_grade.penalty), shown(student_grade.score),
                       student_grade.days_late);
}

TEST(Totals, AMissingExerciseCountsZeroOnlyBesideOneHandedIn) {
    const ExerciseGrade missing = without_score(Status::missing);
    const StudentGrade half = kims_total({}, {}, {earning(8000), missing});
    EXPECT_EQ(half.status, Status::graded);
    EXPECT_EQ(half.score, Points{8000});
    EXPECT_EQ(half.max_score, Points{15000});

    const StudentGrade none = kims_total(due_at_noon(usual_policy), {}, {missing, missing});
    EXPECT_EQ(none.status, Status::missing);
    EXPECT_EQ(arithmetic_of(none), "null - 0 = null, 0");
}

TEST(Totals, OneExerciseNotGradedLeavesNoTotal) {
    const StudentGrade student_grade =
        kims_total(due_at_noon(usual_policy), recorded_at("2026-10-20 12:00"),
                   {earning(8000), without_score(Status::not_graded)});
    EXPECT_EQ(student_grade.status, Status::not_graded);
    EXPECT_EQ(arithmetic_of(student_grade), "null - 0 = null, 15");
}

TEST(Totals, DaysRunFromDueAndGraceWaivesOnlyTheFirst) {
    const std::vector<std::pair<std::string, std::string>> rows = {
        {"2026-10-01 12:00:00", "80 - 0 = 80, 0"},  {"2026-10-05 12:00:00", "80 - 0 = 80, 0"},
        {"2026-10-05 12:15:00", "80 - 0 = 80, 0"},  {"2026-10-05 12:15:01", "80 - 8 = 72, 1"},
        {"2026-10-06 12:00:00", "80 - 8 = 72, 1"},  {"2026-10-06 12:00:01", "80 - 16 = 64, 2"},
        {"2026-10-08 12:00:00", "80 - 24 = 56, 3"}, {"2026-10-08 12:00:01", "80 - 80 = 0, 4"},
    };
    for (const auto& [time, expected] : rows) {
        EXPECT_EQ(arithmetic_of(kims_total(due_at_noon(usual_policy), recorded_at(time))), expected)
            << time;
    }
}

TEST(Totals, APenaltyStopsAtTheScoreAndATieGoesToTheStudent) {
    const Assignment halving = due_at_noon("late: {per_day: 50%}");
    EXPECT_EQ(arithmetic_of(kims_total(halving, recorded_at("2026-10-08 12:00"))),
              "80 - 80 = 0, 3");
    EXPECT_EQ(
        arithmetic_of(kims_total(halving, recorded_at("2026-10-05 12:00:01"), {earning(3333)})),
        "33.33 - 16.66 = 16.67, 1");
}

TEST(Totals, WithoutAPolicyLatenessIsOnlyCounted) {
    EXPECT_EQ(arithmetic_of(kims_total(due_at_noon(""), recorded_at("2026-10-07 12:00"))),
              "80 - 0 = 80, 2");
    EXPECT_EQ(kims_total({}, recorded_at("2026-10-07 12:00")).submitted, "2026-10-07T12:00:00");
}

TEST(Totals, AnExtensionMovesDueForItsStudentOnly) {
    const Timing timing = recorded_at("2026-10-10 13:00");
    const auto extended = [&](const std::string& student) {
        const std::string line = "extensions: {" + student + ": 2026-10-10 12:00}";
        return arithmetic_of(kims_total(due_at_noon(usual_policy, line), timing));
    };
    EXPECT_EQ(extended("kim"), "80 - 8 = 72, 1");
    EXPECT_EQ(extended("lee"), "80 - 80 = 0, 6");
}

TEST(Totals, TheInstructorsTimeComesFirst) {
    Timing timing = recorded_at("2026-10-08 11:00");
    timing.marked_late = true;
    const StudentGrade student_grade =
        kims_total(due_at_noon(usual_policy, "submitted: {kim: 2026-10-05T04:00Z}"), timing);
    EXPECT_EQ(arithmetic_of(student_grade), "80 - 8 = 72, 1");
    EXPECT_EQ(student_grade.submitted, "2026-10-05T13:00:00+09:00");
    EXPECT_THAT(student_grade.attention, IsEmpty());
}

TEST(Totals, AnOverrideIsFinal) {
    const Assignment assignment = due_at_noon(usual_policy, "overrides: {kim: {score: 45}}");
    EXPECT_EQ(arithmetic_of(kims_total(assignment, recorded_at("2026-10-20 12:00"))),
              "80 - 0 = 45, 15");
    for (const Status status : {Status::missing, Status::not_graded}) {
        const StudentGrade student_grade =
            kims_total(assignment, {.marked_late = true}, {without_score(status)});
        EXPECT_EQ(student_grade.status, Status::graded);
        EXPECT_EQ(arithmetic_of(student_grade), "null - 0 = 45, 0");
        EXPECT_THAT(student_grade.attention, IsEmpty());
    }
}

TEST(Totals, AMarkOfLatenessIsFlaggedAndCostsNothing) {
    const Assignment assignment = due_at_noon(usual_policy);
    const StudentGrade marked = kims_total(assignment, {.marked_late = true});
    EXPECT_THAT(marked.attention, ElementsAre(AllOf(HasSubstr("LATE"), HasSubstr("`submitted`"))));
    EXPECT_EQ(arithmetic_of(marked), "80 - 0 = 80, 0");
    EXPECT_EQ(marked.submitted, "");
}

TEST(Totals, APolicyWithNoTimeToWorkOnIsReported) {
    const Assignment assignment = due_at_noon(usual_policy);
    const StudentGrade untimed = kims_total(assignment, {});
    const StudentGrade timed = kims_total(assignment, recorded_at("2026-10-05 11:00"));
    const StudentGrade absent = kims_total(assignment, {}, {without_score(Status::missing)});
    EXPECT_THAT(class_attention({untimed, timed}, true), ElementsAre(HasSubstr("1 student with")));
    EXPECT_THAT(class_attention({timed, absent}, true), ElementsAre(HasSubstr("No program")));
    EXPECT_THAT(class_attention({untimed}, false), IsEmpty());
}

TEST(Totals, OneLineNamesAllWhoAreMissing) {
    std::vector<StudentGrade> student_grades{{.student = "0", .score = Points{}}};
    for (int i = 1; i <= 9; ++i) {
        student_grades.push_back(
            {.student = std::to_string(i), .name = "Doe, Jo", .status = Status::missing});
    }
    EXPECT_THAT(class_attention(student_grades, false),
                ElementsAre(AllOf(HasSubstr("by 9 students: 1 (Doe, Jo); 2 (Doe, Jo); "),
                                  HasSubstr("; 9 (Doe, Jo). "), HasSubstr("`teams`"))));
}

TEST(Totals, ATeamWhoseProgramRanDifferentlyIsReported) {
    const auto member = [](const char* team, std::int64_t score) {
        return StudentGrade{.team = team, .parts = {{.exercise = "a", .score = Points{score}}}};
    };
    EXPECT_THAT(class_attention({member("Red", 1), member("Red", 1), member("Blue", 2)}, false),
                IsEmpty());
    EXPECT_THAT(class_attention({member("Red", 1), member("Red", 2)}, false),
                ElementsAre(HasSubstr("team Red's")));
}

Assignment in_new_york(std::string_view times) {
    const std::string text =
        fmt::format("format: 1\nexercises: a\nlate: {{per_day: 10%}}\n{}", times);
    return spec::read_assignment(spec::yaml::parse(text, "hw.yaml"), "hw");
}

TEST(Totals, ADueTimeWithoutSecondsLastsToTheEndOfItsMinute) {
    const auto days = [](std::string_view times, std::string_view time,
                         std::optional<WallTime> in_lms = {}) {
        Timing timing = recorded_at(time);
        timing.due = in_lms;
        return kims_total(in_new_york(times), timing).days_late;
    };
    const std::string due = "due: 2026-10-05 11:59 PM -04:00\n";
    EXPECT_EQ(days(due, "2026-10-05 23:59:59"), 0);
    EXPECT_EQ(days(due, "2026-10-06 00:00:00"), 1);
    EXPECT_EQ(days(due, "2026-10-06 23:59:59"), 1);
    EXPECT_EQ(days("due: 2026-10-05 23:59:00 -04:00", "2026-10-05 23:59:01"), 1);
    EXPECT_EQ(days(due + "extensions: {kim: 2026-10-07 23:59}", "2026-10-07 23:59:30"), 0);
    EXPECT_EQ(days(due + "extensions: {kim: 2026-10-05 23:59:00}", "2026-10-05 23:59:30"), 0);
    EXPECT_EQ(days(due, "2026-10-07 23:59:30", parse_spelled_time("7 October 2026, 11:59 PM")), 0);
}

TEST(Totals, AnExtensionPastAChangeOfTheClocksNeedsTheZone) {
    const std::string times =
        "due: 2026-03-06T23:59-05:00\nextensions: {kim: 2026-03-13T23:59-04:00}\n";
    const Timing timing = recorded_at("2026-03-13 23:30");
    const StudentGrade zoned =
        kims_total(in_new_york(times + "timezone: America/New_York"), timing);
    EXPECT_EQ(arithmetic_of(zoned), "80 - 0 = 80, 0");
    EXPECT_EQ(zoned.submitted, "2026-03-13T23:30:00-04:00");
    EXPECT_THAT(zoned.attention, IsEmpty());

    EXPECT_THAT(kims_total(in_new_york(times), timing).attention,
                ElementsAre(AllOf(HasSubstr("counts as on time"), HasSubstr("`timezone"))));
    EXPECT_EQ(kims_total(in_new_york(times), timing).days_late, 0);
    EXPECT_THAT(kims_total(in_new_york(times), recorded_at("2026-03-13 22:30")).attention,
                IsEmpty());
}

TEST(Totals, ARepeatedHourIsReadInTheStudentsFavourAndFlaggedIfItMatters) {
    const Assignment assignment =
        in_new_york("timezone: America/New_York\ndue: 2026-11-01T01:45-04:00");
    const StudentGrade student_grade = kims_total(assignment, recorded_at("2026-11-01 01:30"));
    EXPECT_EQ(arithmetic_of(student_grade), "80 - 0 = 80, 0");
    EXPECT_THAT(student_grade.attention, ElementsAre(HasSubstr("1 day late by the other reading")));
    EXPECT_THAT(kims_total(assignment, recorded_at("2026-11-01 01:50")).attention, IsEmpty());
}

TEST(Totals, AChangeOfTheClocksShortensNoDay) {
    const Assignment autumn = in_new_york("timezone: America/New_York\ndue: 2026-10-31 23:59");
    const StudentGrade student_grade = kims_total(autumn, recorded_at("2026-11-01 23:30"));
    EXPECT_EQ(student_grade.days_late, 1);
    EXPECT_THAT(student_grade.attention, IsEmpty());
    EXPECT_EQ(kims_total(autumn, recorded_at("2026-11-02 00:00")).days_late, 2);

    const Assignment spring = in_new_york("timezone: America/New_York\ndue: 2026-03-07 23:59");
    const StudentGrade favoured = kims_total(spring, recorded_at("2026-03-09 00:30"));
    EXPECT_EQ(favoured.days_late, 1);
    EXPECT_THAT(favoured.attention, IsEmpty());
}

TEST(Totals, EveryKeyMustNameAStudent) {
    const auto error = [](std::string_view rules) {
        return spec::error_from([&] {
            require_known_students(due_at_noon(rules), {"4021", "minsu"}, Points{10000});
        });
    };
    EXPECT_EQ(error("overrides: {4021: {score: 100}}"), "no error");
    EXPECT_THAT(error("overrides: {4021: {score: 100.01}}"),
                HasSubstr("above the assignment's 100"));
    EXPECT_THAT(error("overrides: {4022: {score: 1}}"),
                AllOf(HasSubstr("hw.yaml:4:13"), Not(HasSubstr("Did you mean"))));
    EXPECT_THAT(
        error("extensions: {minsoo: 2026-10-09 12:00}\nsubmitted: {mnsu: 2026-10-09 12:00}"),
        AllOf(HasSubstr("hw.yaml:4:14"), HasSubstr("hw.yaml:5:13"),
              HasSubstr("Did you mean `minsu`?")));
}

}  // namespace
}  // namespace grader::totals
