#include "judge/luck.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>

#include "model/scoring.hpp"
#include "toolchain/source/luck.hpp"

namespace grader::judge {
namespace {

// An unset maximum passes with a negative fill, a minimum with a positive one, and a flag with
// both.
constexpr std::array<unsigned char, 2> other_fills = {0x7f, 0};

// A large case takes long, and shows such a mistake no better than the small ones do.
constexpr Bytes largest_repeated_input = kib(64);

// A program that is right half of the time passes this many runs once in sixteen million gradings.
constexpr std::size_t runs_against_chance = 24;
constexpr auto time_for_repeats = std::chrono::seconds(1);

class Unfilled final : public Instrumentation {
public:
    toolchain::BuildRequest watched(toolchain::BuildRequest request) const override {
        request.fills_memory = false;
        return request;
    }
};

bool has_passed(const TrialOutcome& outcome) {
    return outcome.result.verdict == Verdict::ac || outcome.result.is_partly_right;
}

// The failure counts, whichever run had it.
TrialOutcome after_repeats(const TrialPlan& plan, const TrialRunner& run, TrialOutcome first) {
    const auto end = std::chrono::steady_clock::now() + time_for_repeats;
    const std::size_t repeats = (runs_against_chance + plan.cases - 1) / plan.cases;
    for (std::size_t repeat = 1; repeat <= repeats; ++repeat) {
        TrialOutcome again = run({.fill = first_fill, .repeat = static_cast<int>(repeat)});
        if (again.met_limit) break;
        if (has_passed(again) != has_passed(first)) {
            TrialOutcome failed = std::move(has_passed(first) ? again : first);
            failed.result.is_by_chance = true;
            failed.result.message += " It passes in some runs and fails in others.";
            return failed;
        }
        if (std::chrono::steady_clock::now() > end) break;
    }
    return first;
}

}  // namespace

Luck luck_of(const std::vector<SourceFile>& sources, bool has_unset_locals) {
    return {
        true,
        has_unset_locals || std::ranges::any_of(sources, toolchain::allocates, &SourceFile::text),
        std::ranges::any_of(sources, toolchain::meets_chance, &SourceFile::text)};
}

toolchain::Invocation for_trial(toolchain::Invocation invocation, const Trial& trial) {
    if (trial.is_short) invocation.limits.time /= 4;
    if (!trial.fill) return invocation;
    for (std::string& setting : invocation.environment) {
        if (setting.starts_with("ASAN_OPTIONS="))
            setting += fmt::format(":max_malloc_fill_size={}:malloc_fill_byte={}", gib(1).count,
                                   *trial.fill);
    }
    // The C library fills with the complement, and only the blocks that no thread's cache had.
    invocation.environment.insert(
        invocation.environment.end(),
        {fmt::format("GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.perturb={:#04x}",
                     0xff - *trial.fill),
         fmt::format("GRADER_FILL={:03}", *trial.fill),
         fmt::format("GRADER_REPEAT={:02}", trial.repeat)});
    return invocation;
}

const Instrumentation& unfilled() {
    static const Unfilled instrumentation;
    return instrumentation;
}

bool meets_limit(const sandbox::Run& run, const Limits& limits) {
    using sandbox::Ending;
    return run.ending == Ending::cpu_limit || run.ending == Ending::wall_limit ||
           run.ending == Ending::memory_limit ||
           (run.died_of(SIGSEGV) && run.memory >= limits.stack);
}

TrialOutcome judge_without_luck(const TrialPlan& plan, const TrialRunner& run) {
    TrialOutcome outcome = plan.starts_unfilled ? TrialOutcome{.met_limit = true}
                                                : run({.fill = first_fill, .is_short = true});
    const bool was_quick = !outcome.met_limit;
    if (!was_quick) {
        outcome = run({});
        if (!has_passed(outcome)) return outcome;
        TrialOutcome filled = run({.fill = first_fill});
        if (filled.met_limit) return outcome;
        if (!has_passed(filled)) outcome = std::move(filled);
    }
    if (plan.input_size > largest_repeated_input || outcome.result.verdict == Verdict::ce)
        return outcome;
    if (plan.luck.has_chance) outcome = after_repeats(plan, run, std::move(outcome));
    for (const unsigned char fill : other_fills) {
        if (!plan.luck.has_unset_values || !has_passed(outcome)) break;
        TrialOutcome other = run({.fill = fill});
        // One fill costs as much as another, so after a quick run a limit is the value's doing.
        if (has_passed(other) || (other.met_limit && (!was_quick || !other.is_final))) continue;
        other.result.is_by_chance = plan.luck.has_chance;
        other.result.message += plan.luck.has_chance
                                    ? " It passes in some runs and fails in others."
                                    : " The outcome depends on a value that the program never set.";
        outcome = std::move(other);
    }
    return outcome;
}

}  // namespace grader::judge
