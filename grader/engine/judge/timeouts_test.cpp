#include "engine/judge/timeouts.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace grader::judge {
namespace {

constexpr Duration one_second = std::chrono::seconds(1);
constexpr Bytes large = mib(100);

struct ScriptedRun {
    double needs;  // Times the limit.
    bool crowded = false;
    bool beside_others = false;
    Bytes memory = mib(1);
    double overlap = 0;  // Times the limit, if others can join it.
};

/// Plays the runs in turn, the last one for ever, and tells what was made of them.
std::string settle(const std::vector<ScriptedRun>& script, bool shares_cores = false) {
    std::size_t runs = 0;
    bool has_kept_others_out = false;
    const auto run_once = [&](sandbox::RunConditions conditions) {
        const auto [overtime, concurrency] = conditions;
        const bool may_share =
            runs == 0 || (runs == 1 && sandbox::others_may_wait() && script[0].needs > 1.5);
        EXPECT_EQ(concurrency == sandbox::Concurrency::shared, may_share)
            << "only repeats are alone";
        const ScriptedRun& next = script[std::min(runs++, script.size() - 1)];
        sandbox::Run run;
        run.cpu = scaled(one_second, std::min(next.needs, overtime + 0.01));
        run.ending = next.needs > 1 ? sandbox::Ending::cpu_limit : sandbox::Ending::exited;
        run.memory = next.memory;
        if (concurrency == sandbox::Concurrency::nearly_alone)
            run.overlap = scaled(one_second, next.overlap);
        has_kept_others_out |=
            concurrency == sandbox::Concurrency::alone && sandbox::others_may_wait();
        run.ran_beside_others = next.beside_others;
        run.was_crowded = next.crowded;
        return run;
    };
    const SettledRun settled = run_until_settled(run_once, one_second, shares_cores);
    return fmt::format("{} after {}{}{}{}", settled.run.succeeded() ? "passes" : "TLE", runs,
                       settled.near_limit ? ", near" : "", settled.is_final ? "" : ", not final",
                       has_kept_others_out ? ", keeping others out" : "");
}

}  // namespace

TEST(Timeouts, OneRunDecidesWhereLoadCannotHaveChangedIt) {
    EXPECT_EQ(settle({{0.9, true}}), "passes after 1");
    EXPECT_EQ(settle({{100}}), "TLE after 1");
    EXPECT_EQ(settle({{100, false, true}}), "TLE after 1");
}

TEST(Timeouts, OneRunWithinTheLimitIsEnough) {
    EXPECT_EQ(settle({{1.1}, {0.8}}), "passes after 2");
    EXPECT_EQ(settle({{4, true, false, large}, {0.75}}), "passes after 2");
    EXPECT_EQ(settle({{2, true, false, large}, {2, true}, {1.2, true}, {0.9, true}}),
              "passes after 4");
    EXPECT_EQ(settle({{1.2}, {1.6}, {0.9}}), "passes after 3") << "it had finished once";
}

TEST(Timeouts, OurOwnJobsCanSlowAProgramThatUsesMemoryOrSharesACore) {
    EXPECT_EQ(settle({{4, false, true, large}, {0.75}}), "passes after 2");
    EXPECT_EQ(settle({{1.8, false, true}, {0.95}}, true), "passes after 2");
}

TEST(Timeouts, AProgramThatNeverEndsIsSettledEvenUnderLoad) {
    EXPECT_EQ(settle({{100, true}}), "TLE after 1, not final");
    EXPECT_EQ(settle({{100, true, false, large}}), "TLE after 2");
    EXPECT_EQ(settle({{100, true, false, large}, {100}}), "TLE after 2");
    EXPECT_EQ(settle({{100, false, true, large}, {100, true}}), "TLE after 3");
}

TEST(Timeouts, WhereOthersWaitOnlyAProgramThatLoadMayHaveFailedRunsAlone) {
    const sandbox::Charging on_a_site(sandbox::Priority::prompt);
    const ScriptedRun endless{100, true, true, large};
    const ScriptedRun slowed{2.5, true, true, large};
    EXPECT_EQ(settle({endless}), "TLE after 2");
    EXPECT_EQ(settle({endless, {0.9}}), "passes after 2");
    EXPECT_EQ(settle({slowed, slowed, {0.9}}), "passes after 3");
    EXPECT_EQ(settle({endless, {1.2, false, true, large}, {1.6}, {0.9}}), "passes after 4")
        << "it had finished once";
}

TEST(Timeouts, OthersAreKeptOutOnlyWhereTheirCompanyCouldDecide) {
    const sandbox::Charging on_a_site(sandbox::Priority::prompt);
    const ScriptedRun close{1.2};
    const ScriptedRun joined_briefly{.needs = 1.2, .overlap = 0.1};
    const ScriptedRun joined{.needs = 1.2, .overlap = 0.3};
    EXPECT_EQ(settle({close, joined_briefly}), "TLE after 3, near");
    EXPECT_EQ(settle({close, joined}), "TLE after 5, near, keeping others out");
    EXPECT_EQ(settle({close, joined, joined, {0.95}}), "passes after 4, keeping others out");
}

TEST(Timeouts, ACloseOneIsListedAndIsFinalOnlyOnAQuietMachine) {
    EXPECT_EQ(settle({{1.2}}), "TLE after 3, near");
    EXPECT_EQ(settle({{1.2, true}}), "TLE after 7, near, not final");
    EXPECT_EQ(settle({{2, true, false, large}}), "TLE after 7, near, not final");
}

}  // namespace grader::judge
