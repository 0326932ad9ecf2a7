// Tests of the sum that feedback shows, and of finding a comment's line.
#include "render/feedback.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "base/text.hpp"
#include "course/totals/totals.hpp"

namespace grader::render {
namespace {

Points amount_of(const GradeLine& line) {
    RC_ASSERT(line.is_reason == line.amount.empty());
    const std::string shown =
        line.is_reason ? split(split(line.label, ':')[0], ' ').at(1) : line.amount;
    const std::string text = replace_all(split(shown, ' ')[0], "−", "-");
    const Points size = parse_points(text.substr(text.find_first_not_of("+-"))).value();
    return text.starts_with('-') ? Points{} - size : size;
}

RC_GTEST_PROP(GradeLines, AccountForEveryPoint, ()) {
    const auto points = [](int least, int most) {
        return Points{*rc::gen::inRange(least * 100, most * 100 + 1)};
    };
    const LatePolicy late{points(0, 60), {}, 3};
    StudentGrade grade{.days_late = *rc::gen::inRange(0, 5),
                       .parts = {{.exercise = "sum", .weight = {8000}, .earned = points(0, 80)}},
                       .marks = {.manual = {{{"style", {2000}}, points(0, 20)}},
                                 .adjust = points(-50, 20),
                                 .annotations = {{"an item", "style", points(-30, 5)}}}};
    if (*rc::gen::arbitrary<bool>()) grade.parts[0].kept = {{8000}, {8000}};
    totals::add_up(grade, late);
    Points total;
    Points reasons;
    for (const GradeLine& line :
         grade_lines({"HW", grade, redacted({{"Sum", grade.parts[0], View::revealed({})}}), late}))
        (line.is_reason ? reasons : total) += amount_of(line);
    RC_ASSERT(total == grade.score);
    RC_ASSERT(Points{2000} + reasons == grade.marks.manual[0].score);
}

TEST(GradeLines, AMarkWithoutItemsIsOneRow) {
    const StudentGrade grade{.marks = {.manual = {{{"style", {1000}}, Points{800}},
                                                  {{"design", {1000}}, Points{1000}}}}};
    EXPECT_THAT(grade_lines({"HW", grade}),
                testing::ElementsAre(testing::Field(&GradeLine::amount, "8 / 10"),
                                     testing::Field(&GradeLine::amount, "10 / 10")));
}

TEST(GradeLines, ATeamSeesItsItemsButNoFigureThatDiffers) {
    const StudentGrade grade{.marks = {.manual = {{{"style", {1000}}}},
                                       .annotations = {{"Bad names", "style", {-200}}}}};
    const auto work = redacted({{"Sum", {.weight = {5000}}, View::revealed({})}});
    const auto row = [](const char* label) {
        return testing::FieldsAre(label, "", testing::IsEmpty(), testing::_);
    };
    EXPECT_THAT(grade_lines({"HW", grade, work, {}, true}),
                testing::ElementsAre(row("style"), row("Includes −2: Bad names")));
}

TEST(FindLine, FollowsALineThatMovedAndGivesUpOnOneThatIsUnclear) {
    const ShownWork work{
        "", {.exercise = "sum"}, View::revealed({}), {{"a.cpp", "}\n  int x;\n}\n"}}};
    EXPECT_EQ(find_line({"sum", "a.cpp", 3, "}"}, work), 3);
    EXPECT_EQ(find_line({"sum", "a.cpp", 9, "int x;"}, work), 2);
    EXPECT_EQ(find_line({"sum", "a.cpp", 2, "}"}, work), 0);
    EXPECT_EQ(find_line({"other", "a.cpp", 1, "}"}, work), 0);
}

}  // namespace
}  // namespace grader::render
