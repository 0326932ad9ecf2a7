#include "engine/judge/luck.hpp"

#include <gtest/gtest.h>

namespace grader::judge {
namespace {

using namespace std::chrono_literals;

TrialOutcome trial_with(Verdict verdict, Duration cpu = 1ms) {
    return {{.verdict = verdict, .cpu = cpu}, is_runaway(verdict)};
}

// For a program that fails every `period`th run, from the first on.
CaseResult with_flakes(int period, bool may_flake) {
    int runs = 0;
    const TrialPlan plan{.luck = {true, true, true}, .may_flake = may_flake};
    return judge_without_luck(
               plan,
               [&](const Trial&) {
                   return trial_with(runs++ % period == 0 ? Verdict::wa : Verdict::ac);
               })
        .result;
}

TEST(Trials, ARareFailureCountsOnlyWhereTheTestCannotBeItsCause) {
    EXPECT_EQ(with_flakes(13, false).verdict, Verdict::wa);
    EXPECT_EQ(with_flakes(13, true).verdict, Verdict::ac);
    EXPECT_EQ(with_flakes(2, true).verdict, Verdict::wa);
    EXPECT_TRUE(with_flakes(13, true).is_by_chance);
    EXPECT_FALSE(with_flakes(1, true).is_by_chance);
}

TEST(Trials, ATestThatMeasuresTimeDoesNotMeasureTheFilling) {
    const auto verdict = [](bool is_timed, Duration filled_time) {
        return judge_without_luck(
                   {.luck = {.is_filled = true, .stack_may_cost = true, .is_timed = is_timed}},
                   [&](const Trial& trial) {
                       return trial.fill ? trial_with(Verdict::wa, filled_time)
                                         : trial_with(Verdict::ac, 30ms);
                   })
            .result.verdict;
    };
    EXPECT_EQ(verdict(true, 200ms), Verdict::ac);
    EXPECT_EQ(verdict(true, 35ms), Verdict::wa);
    EXPECT_EQ(verdict(false, 200ms), Verdict::wa);
}

TEST(Trials, TheVerdictDoesNotDependOnWhichBuildRunsFirst) {
    for (const Verdict filled : {Verdict::ac, Verdict::wa, Verdict::tle}) {
        for (const Verdict plain : {Verdict::ac, Verdict::wa}) {
            for (const bool starts_unfilled : {false, true}) {
                const TrialPlan plan{.luck = {.is_filled = true, .heap_may_cost = true},
                                     .starts_unfilled = starts_unfilled};
                const auto run = [&](const Trial& trial) {
                    return trial_with(trial.fill ? filled : plain);
                };
                EXPECT_EQ(judge_without_luck(plan, run).result.verdict,
                          filled == Verdict::tle ? plain : filled);
            }
        }
    }
}

}  // namespace
}  // namespace grader::judge
