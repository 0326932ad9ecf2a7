#include "engine/judge/luck.hpp"

#include <chrono>
#include <csignal>

#include "model/scoring.hpp"

namespace grader::judge {
namespace {

// A large case takes long, and shows such a mistake no better than the small ones do.
constexpr Bytes largest_refilled_input = kib(64);

// Shared among the cases. A program that is right half of the time all but never passes so many.
constexpr std::size_t runs_against_chance = 24;
// A test that may flake fails a right program far less often than once for so many passes.
constexpr std::size_t passes_for_a_flake = 3;
constexpr auto noticeable_time = std::chrono::milliseconds(10);
constexpr auto time_for_repeats = std::chrono::seconds(1);

class Unfilled final : public Instrumentation {
public:
    BuildRequest watched(BuildRequest request) const override {
        request.fills_memory = false;
        return request;
    }
};

bool has_passed(const TrialOutcome& outcome) {
    return outcome.result.verdict == Verdict::ac || outcome.result.is_partly_right;
}

// Where runs differ, one failure counts, or a quarter of them if the test may flake.
TrialOutcome after_repeats(const TrialPlan& plan, const TrialRunner& run, TrialOutcome first) {
    const auto end = std::chrono::steady_clock::now() + time_for_repeats;
    const std::size_t share = (runs_against_chance + plan.cases - 1) / plan.cases;
    std::vector<TrialOutcome> passes;
    std::vector<TrialOutcome> failures;
    (has_passed(first) ? passes : failures).push_back(std::move(first));
    const auto differ = [&] { return !passes.empty() && !failures.empty(); };
    for (std::size_t repeat = 1; repeat <= runs_against_chance; ++repeat) {
        const bool has_had_share =
            repeat > share || (repeat > 1 && std::chrono::steady_clock::now() > end);
        if (differ() ? !plan.may_flake : has_had_share) break;
        TrialOutcome again =
            run({.fill = first_fill,
                 .seconds_ahead = plan.luck.draws_numbers ? static_cast<int>(repeat) : 0});
        if (again.met_limit) break;
        (has_passed(again) ? passes : failures).push_back(std::move(again));
    }
    const bool is_by_chance = differ();
    const bool fails = !failures.empty() &&
                       (!plan.may_flake || passes_for_a_flake * failures.size() >= passes.size());
    TrialOutcome outcome = std::move((fails ? failures : passes).front());
    outcome.result.is_by_chance = is_by_chance;
    if (fails && is_by_chance) outcome.result.message += Message("case.by_chance");
    return outcome;
}

// A failure that the fill causes comes every time.
TrialOutcome after_other_fills(const TrialPlan& plan, const TrialRunner& run, TrialOutcome first,
                               bool was_quick) {
    for (const unsigned char fill : other_fills) {
        // One fill costs as much as another, so after a quick run a limit is the value's doing.
        const auto fails = [&](const TrialOutcome& other) {
            return !has_passed(other) && (!other.met_limit || (was_quick && other.is_final));
        };
        TrialOutcome other = run({.fill = fill});
        if (!fails(other)) continue;
        if ((plan.may_flake || plan.luck.has_chance) && !other.met_limit &&
            !(fails(run({.fill = fill})) && fails(run({.fill = fill})))) {
            first.result.is_by_chance |= plan.luck.has_chance;
            continue;
        }
        other.result.message += Message("case.unset_value");
        return other;
    }
    return first;
}

// A test that measures time would measure our filling too.
bool may_fail_for_time(const TrialPlan& plan, const TrialOutcome& filled) {
    return plan.luck.is_timed && !has_passed(filled) && filled.result.cpu > noticeable_time;
}

}  // namespace

bool needs_other_fills(const Luck& luck, Bytes input_size) {
    return luck.has_unset_values && input_size <= largest_refilled_input;
}

Invocation for_trial(const Language& language, Invocation invocation, const Trial& trial) {
    if (trial.is_short) invocation.limits.time /= 4;
    if (trial.fill) language.luck_checks()->fill(invocation, trial);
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
    const Lazy<TrialOutcome> plain([&] { return run({}); });
    if (plan.starts_unfilled && plain->met_limit) return *plain;
    const bool may_cost = plan.luck.may_cost();
    TrialOutcome outcome = may_cost ? run({.fill = first_fill, .is_short = true}) : *plain;
    const bool was_quick = may_cost && !outcome.met_limit;
    if (outcome.met_limit && !plain->met_limit) outcome = run({.fill = first_fill});
    if (outcome.met_limit || (may_fail_for_time(plan, outcome) && has_passed(*plain) &&
                              2 * *plain->result.cpu < *outcome.result.cpu))
        return *plain;
    if (outcome.result.verdict == Verdict::ce) return outcome;
    if (plan.luck.has_chance) outcome = after_repeats(plan, run, std::move(outcome));
    if (!has_passed(outcome) || !needs_other_fills(plan.luck, plan.input_size)) return outcome;
    return after_other_fills(plan, run, std::move(outcome), was_quick);
}

}  // namespace grader::judge
