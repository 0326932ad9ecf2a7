#include "engine/judge/timeouts.hpp"

#include "base/verbose.hpp"

namespace grader::judge {
namespace {

using sandbox::Concurrency;
using sandbox::Run;

// A program that is still running at this multiple of its limit is slow on its own account.
constexpr double usual_overtime = 1.5;
constexpr double shared_core_overtime = 2;
constexpr double shared_memory_overtime = 3;

// A small program loses little to its neighbours. A larger one depends on the caches and the
// memory that all CPUs share.
constexpr Bytes fits_in_cache = mib(8);

constexpr int most_repeats = 6;
constexpr int most_quiet_repeats = 2;
constexpr int most_spoilt_repeats = 2;

bool timed_out(const Run& run) {
    return run.ending == sandbox::Ending::cpu_limit;
}

}  // namespace

bool depends_on_neighbours(const Run& run) {
    return run.memory > fits_in_cache;
}

SettledRun run_until_settled(const CaseRunner& run_once, Duration limit, bool shares_cores) {
    const double least_overtime = shares_cores ? shared_core_overtime : usual_overtime;
    const auto reached = [&](const Run& run, double overtime) {
        return run.cpu >= scaled(limit, overtime);
    };
    Run fastest = run_once({least_overtime, Concurrency::shared});
    if (!timed_out(fastest)) return {std::move(fastest)};
    const bool is_large = depends_on_neighbours(fastest);
    const bool was_slowed = is_large && (fastest.was_crowded || fastest.ran_beside_others);
    if (reached(fastest, least_overtime) && !was_slowed) {
        const bool is_final = !fastest.was_crowded;
        return {std::move(fastest), false, is_final};
    }

    // Most slow programs are far too slow, which shows without holding anybody up.
    if (sandbox::others_may_wait() && reached(fastest, least_overtime)) {
        Run run = run_once({shared_memory_overtime, Concurrency::shared});
        if (run.cpu <= limit || (timed_out(run) && reached(run, shared_memory_overtime)))
            return {std::move(run)};
        if (timed_out(run) && run.cpu < fastest.cpu) fastest = std::move(run);
    }

    // Company can cost a run no more time than it lasts. So others are kept out only where that
    // much could decide.
    int spoilt = sandbox::others_may_wait() ? 0 : most_spoilt_repeats;
    const auto run_alone = [&](double overtime) {
        for (; spoilt < most_spoilt_repeats; ++spoilt) {
            Run run = run_once({overtime, Concurrency::nearly_alone});
            if (!timed_out(run) || run.cpu - run.overlap > limit) return run;
        }
        return run_once({overtime, Concurrency::alone});
    };
    const auto overtime_after = [&](const Run& run) {
        return !run.was_crowded ? usual_overtime
               : is_large       ? shared_memory_overtime
                                : least_overtime;
    };
    double overtime = overtime_after(fastest);
    for (int repeat = 0, quiet_repeats = 0; repeat < most_repeats; ++repeat) {
        log_choice("it timed out, and runs again alone, because load may be the cause.");
        Run run = run_alone(overtime);
        overtime = overtime_after(run);
        const bool is_plainly_slow = reached(run, overtime) && reached(fastest, least_overtime);
        if (!timed_out(run) || is_plainly_slow) return {std::move(run)};
        if (!run.was_crowded) ++quiet_repeats;
        if (run.cpu < fastest.cpu) fastest = std::move(run);
        if (quiet_repeats == most_quiet_repeats) return {std::move(fastest), true};
    }
    return {std::move(fastest), true, false};
}

}  // namespace grader::judge
