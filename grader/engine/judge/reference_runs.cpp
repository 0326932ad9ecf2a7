#include "engine/judge/reference_runs.hpp"

namespace grader::judge {

CaseResult result_of_reference(const PreparedGroup& group, const Solution& reference,
                               std::size_t item, const Assessor& assess) {
    const CaseBuild built = group.build(reference, item, nullptr);
    if (!built.program) return built.result;
    const CaseRun plan = group.run_of(item);
    const auto run_trial = [&](const Trial& trial) {
        const CaseBuild chosen = needs_unfilled_build(*built.luck, trial)
                                     ? group.build(reference, item, &unfilled())
                                     : built;
        Invocation invocation = for_trial(*built.program->language,
                                          reference.tools().for_reference(plan.invocation), trial);
        const Program program(reference.tools().workshop(), chosen.program.value());
        TrialOutcome outcome;
        for (const auto concurrency : {sandbox::Concurrency::shared, sandbox::Concurrency::alone}) {
            invocation.conditions.concurrency = concurrency;
            const sandbox::Run run = program.run(invocation, plan.input.open_copy());
            outcome = {assess(run, chosen, invocation.limits), meets_limit(run, invocation.limits)};
            if (!is_failure(outcome.result.verdict) || (outcome.met_limit && trial.fill)) break;
        }
        return outcome;
    };
    if (!built.luck->is_filled) return run_trial({}).result;
    // The instructor's own code may leave a value unset, and would then do so for every student.
    const TrialPlan trials{.luck = {.is_filled = true,
                                    .has_unset_values = true,
                                    .heap_may_cost = true,
                                    .is_timed = built.luck->is_timed},
                           .input_size = plan.input.size(),
                           .may_flake = true};
    return judge_without_luck(trials, run_trial).result;
}

}  // namespace grader::judge
