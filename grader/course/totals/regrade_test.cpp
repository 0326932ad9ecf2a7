// Tests of comparing a grade with the previous one.
#include "course/totals/regrade.hpp"

#include <gmock/gmock.h>

#include "course/totals/history.hpp"

namespace grader::totals {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Points whole_points(std::int64_t count) {
    return {count * 100};
}

/// `score` of `out_of` on the exercise's own scale, and worth `weight` in the assignment.
ExerciseGrade scored(const char* exercise, int score, int weight = 100, int out_of = 100) {
    ExerciseGrade part{.exercise = exercise,
                       .score = whole_points(score),
                       .max_score = whole_points(out_of),
                       .weight = whole_points(weight),
                       .source_hash = "first"};
    part.earned = share_of(part.weight, score, out_of);
    return part;
}

ExerciseGrade of_other_files(ExerciseGrade part) {
    part.source_hash = "second";
    return part;
}

ExerciseGrade unscored(const char* exercise, Status status) {
    return {.exercise = exercise, .status = status, .weight = whole_points(100)};
}

/// One student's gradings into one folder.
class Gradings : public testing::Test {
protected:
    /// Returns the score.
    std::string grade(std::vector<ExerciseGrade> parts, Floors floors = Floors::never_lower) {
        const StudentGrade& now = history.emplace_back(
            total_of({.student = "kim",
                      .attempts = {{.timing = timing, .parts = std::move(parts)}},
                      .grades = history},
                     rules, floors)
                .grade);
        return now.score ? to_string(*now.score) : "none";
    }

    void hand_in_late(int days) {
        rules.due = Instant{};
        rules.late = LatePolicy{.percent_per_day = whole_points(10), .max_days = 3};
        rules.submitted["kim"] = {{Instant{} + std::chrono::days{days}}};
    }

    const StudentGrade& last() const { return history.back(); }
    Change last_change() const { return change_between(&history.end()[-2], last()).value(); }

    Assignment rules;
    Timing timing;
    std::vector<StudentGrade> history;
};

TEST_F(Gradings, ANewWeightOrMaximumAppliesToTheKeptFraction) {
    grade({scored("a", 40)});
    EXPECT_EQ(grade({scored("a", 40, 20)}), "8");
    EXPECT_EQ(last().kept_score, std::nullopt);
    EXPECT_EQ(grade({scored("a", 60, 20, 200)}), "8");
    EXPECT_EQ(last().raw_score, whole_points(6));
    EXPECT_EQ(grade({scored("a", 60, 200, 200)}), "80");
}

TEST_F(Gradings, EachExerciseHasAFloorOfItsOwn) {
    grade({scored("a", 100), scored("b", 0)});
    EXPECT_EQ(grade({scored("a", 40), scored("b", 100)}), "200");
    EXPECT_EQ(grade({scored("b", 50)}), "100");
}

TEST_F(Gradings, LatenessAndOverridesComeAfterTheFloor) {
    grade({scored("a", 80)});
    hand_in_late(1);
    EXPECT_EQ(grade({scored("a", 40)}), "72");
    rules.overrides["kim"] = {{whole_points(95)}};
    EXPECT_EQ(grade({scored("a", 40)}), "95");
    rules.overrides.clear();
    EXPECT_EQ(grade({scored("a", 40)}), "72");
    EXPECT_FALSE(last_change().can_be_kept);
    hand_in_late(4);
    EXPECT_EQ(grade({scored("a", 40)}), "0");
    hand_in_late(0);
    EXPECT_EQ(grade({scored("a", 40)}), "80");
}

TEST_F(Gradings, AFloorOutlastsAGradingWithoutAScore) {
    grade({scored("a", 80)});
    EXPECT_EQ(grade({unscored("a", Status::not_graded)}), "none");
    EXPECT_EQ(grade({unscored("a", Status::missing)}), "none");
    EXPECT_EQ(last().kept_score, std::nullopt);
    EXPECT_EQ(grade({scored("a", 40)}), "80");
}

TEST_F(Gradings, RepeatingAGradingWithTheFlagUndoesItsLoss) {
    grade({scored("a", 80)});
    EXPECT_EQ(grade({scored("a", 40)}, Floors::none), "40");
    EXPECT_TRUE(last_change().can_be_kept);
    EXPECT_EQ(grade({scored("a", 40)}), "80");

    EXPECT_EQ(grade({scored("a", 40)}, Floors::none), "40");
    EXPECT_EQ(grade({of_other_files(scored("a", 30))}), "40");
}

TEST_F(Gradings, AFloorFromLaterFilesPaysForTheirLateness) {
    for (const auto& [max_days, expected] : {std::pair(0, "40"), std::pair(4, "60")}) {
        history.clear();
        rules = {.due = Instant{}};
        timing.stamped = Instant{} + std::chrono::days{4};
        grade({scored("a", 100)});
        rules.late = LatePolicy{.percent_per_day = whole_points(10), .max_days = max_days};
        timing.stamped = Instant{};
        for (int repeat = 0; repeat < 2; ++repeat)
            EXPECT_EQ(grade({of_other_files(scored("a", 40))}), expected);
    }
}

TEST_F(Gradings, AFloorFromAClassmatesFilesOrFromEarlierOnesIsListed) {
    const auto doubts = [&](const std::vector<StudentGrade>& classmates) {
        StudentGrade now = last();
        flag_doubtful_floor(now, history.front(), classmates, rules.late.has_value());
        return now.attention;
    };
    grade({scored("a", 100)});
    EXPECT_EQ(grade({of_other_files(scored("a", 40))}), "100");
    EXPECT_THAT(doubts({}), IsEmpty());
    EXPECT_THAT(doubts({{.student = "lee", .name = "lee", .parts = {scored("a", 100)}}}),
                ElementsAre(HasSubstr("now the work of lee")));
    hand_in_late(2);
    EXPECT_EQ(grade({of_other_files(scored("a", 40))}), "80");
    EXPECT_THAT(doubts({}), ElementsAre(HasSubstr("lateness of the new ones")));
}

TEST_F(Gradings, WhetherALossCanBeKeptDoesNotDependOnAnyWords) {
    grade({scored("the late penalty", 80)});
    grade({scored("the late penalty", 40)}, Floors::none);
    EXPECT_TRUE(last_change().can_be_kept);
    grade({scored("the late penalty", 40, 20)}, Floors::none);
    EXPECT_FALSE(last_change().can_be_kept);
}

TEST_F(Gradings, ANewFileAfterAnOverrideStaysListedUntilTheOverrideChanges) {
    rules.overrides["kim"] = {{whole_points(50), "office hours"}};
    for (int repeat = 0; repeat < 2; ++repeat) {
        grade({unscored("a", Status::missing)}, Floors::none);
        EXPECT_THAT(last().attention, IsEmpty());
    }
    for (int repeat = 0; repeat < 3; ++repeat) {
        EXPECT_EQ(grade({scored("a", 90)}, Floors::none), "50");
        EXPECT_THAT(last().attention, ElementsAre(HasSubstr("the tests now give 90")));
    }
    rules.overrides["kim"].value.reason = "office hours; the file came too late";
    for (int repeat = 0; repeat < 2; ++repeat) {
        grade({scored("a", 10)}, Floors::none);
        EXPECT_THAT(last().attention, IsEmpty());
    }
}

}  // namespace
}  // namespace grader::totals
