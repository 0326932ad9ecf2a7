#include "engine/pipeline/parallel_cases.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <latch>

namespace grader::pipeline {
namespace {

Suite one_group_of(std::size_t cases, Scoring scoring) {
    Suite suite;
    Group& group = suite.groups.emplace_back();
    group.scoring = scoring;
    group.cases.resize(cases);
    return suite;
}

CaseResult outcome_of(Verdict verdict) {
    return {.verdict = verdict};
}

TEST(ParallelCases, TwoCasesRunAtOnce) {
    const Suite suite = one_group_of(2, Scoring::all);
    std::latch both(2);
    const CaseJob job{[&] {
        both.arrive_and_wait();
        return outcome_of(Verdict::ac);
    }};
    ParallelCases cases(suite, 2);
    cases.offer({0, 0}, job);
    cases.offer({0, 1}, job);
    EXPECT_EQ(cases.take({0, 0}).verdict, Verdict::ac);
    EXPECT_EQ(cases.take({0, 1}).verdict, Verdict::ac);
}

TEST(ParallelCases, NoFullRunIsSpentOnACaseThatWillBeSkipped) {
    const Suite suite = one_group_of(4, Scoring::all);
    std::atomic<int> full_runs = 0;
    const CaseJob slow{[] { return std::nullopt; },
                       [&] {
                           ++full_runs;
                           return outcome_of(Verdict::tle);
                       }};
    {
        ParallelCases cases(suite, 2);
        for (std::size_t item = 0; item < 4; ++item) cases.offer({0, item}, slow);
        EXPECT_EQ(cases.take({0, 0}).verdict, Verdict::tle);
    }
    EXPECT_EQ(full_runs, 1);
}

TEST(ParallelCases, AFaultReachesOnlyWhoeverTakesItsCase) {
    const Suite suite = one_group_of(3, Scoring::all);
    ParallelCases cases(suite, 2);
    cases.offer({0, 0}, {[] { return outcome_of(Verdict::ac); }});
    cases.offer({0, 1}, {[]() -> CaseResult { throw std::runtime_error("the disk is full"); }});
    EXPECT_EQ(cases.take({0, 0}).verdict, Verdict::ac);
    EXPECT_THROW(cases.take({0, 1}), std::runtime_error);
}

}  // namespace
}  // namespace grader::pipeline
