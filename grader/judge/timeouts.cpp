#include "judge/timeouts.hpp"

namespace grader::judge {
namespace {

using sandbox::Company;
using sandbox::Run;

// A program that is still running at this multiple of its limit is slow on its own account.
constexpr double quiet_overtime = 1.5;
constexpr double shared_core_overtime = 2;
constexpr double crowded_overtime = 3;

// Beyond the caches, a program depends on memory, which all CPUs share.
constexpr Bytes fits_in_cache = mib(16);

constexpr int most_repeats = 6;
constexpr int most_quiet_repeats = 2;

bool timed_out(const Run& run) {
    return run.ending == sandbox::Ending::cpu_limit;
}

}  // namespace

SettledRun run_until_settled(const CaseRunner& run_once, Duration limit, bool shares_cores) {
    const double first_overtime = shares_cores ? shared_core_overtime : quiet_overtime;
    Run fastest = run_once(first_overtime, Company::any);
    const auto reached = [&](const Run& run, double overtime) {
        return run.cpu >= scaled(limit, overtime);
    };
    const bool was_slowed =
        fastest.was_crowded || (fastest.had_company && fastest.memory > fits_in_cache);
    if (!timed_out(fastest) || (reached(fastest, first_overtime) && !was_slowed))
        return {std::move(fastest)};

    const auto overtime_after = [](const Run& run) {
        return run.was_crowded ? crowded_overtime : quiet_overtime;
    };
    double overtime = overtime_after(fastest);
    for (int repeat = 0, quiet_repeats = 0; repeat < most_repeats; ++repeat) {
        Run run = run_once(overtime, Company::none);
        overtime = overtime_after(run);
        const bool is_plainly_slow = reached(run, overtime) && reached(fastest, quiet_overtime);
        if (!timed_out(run) || is_plainly_slow) return {std::move(run)};
        if (!run.was_crowded) ++quiet_repeats;
        if (run.cpu < fastest.cpu) fastest = std::move(run);
        if (quiet_repeats == most_quiet_repeats) return {std::move(fastest), true};
    }
    return {std::move(fastest), true, false};
}

}  // namespace grader::judge
