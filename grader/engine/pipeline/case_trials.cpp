#include "engine/pipeline/case_trials.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "engine/judge/timeouts.hpp"
#include "sandbox/machine.hpp"

namespace grader::pipeline {

TestedProgram::TestedProgram(const judge::PreparedExercise& prepared, const Runnable& runnable)
    : verdicts(prepared, runnable),
      program([&prepared, runnable] { return Program(prepared.workshop(), runnable); }) {}

bool TestedProgram::passes_with_the_rest(
    const judge::PreparedGroup& group, CaseIndex index, unsigned char fill,
    const std::function<Invocation(const Invocation&)>& filled) {
    const auto run_jointly = [&](const Invocation& invocation) {
        return program->run(filled(invocation), Descriptor::in_memory());
    };
    return joint_runs
        .get(fmt::format("{} {}", index.group, fill),
             [&] { return group.passing_together(index.item, run_jointly); })
        .contains(index.item);
}

CaseTrials::CaseTrials(const judge::PreparedExercise& prepared, const judge::Solution& solution,
                       const RunOptions& options, CaseIndex index, const judge::CaseBuild& build,
                       TestedProgram& tested)
    : prepared_(prepared),
      group_(prepared.suite().group_of(index)),
      solution_(solution),
      options_(options),
      index_(index),
      build_(build),
      tested_(tested),
      runs_alone_(options.runs_alone) {}

std::optional<CaseOutcome> CaseTrials::short_try() {
    const judge::TrialOutcome outcome = outcome_of(
        {build_.luck->may_cost() ? std::optional(judge::first_fill) : std::nullopt, true});
    if (!outcome.met_limit) return full_run();
    if (options_.on_failure) options_.on_failure(index_, Verdict::tle);
    return std::nullopt;
}

// Only a run shows whether a program is better off with its language's other setting.
CaseOutcome CaseTrials::full_run() {
    judge::TrialOutcome outcome = judged();
    const judge::LuckChecks* checks = build_.program->language->luck_checks();
    if (is_failure(outcome.result.verdict) && !outcome.met_limit && !outcome.result.is_by_chance &&
        checks != nullptr)
        other_setting_ = checks->other_setting(*build_.program);
    if (!other_setting_.empty()) {
        short_try_.reset();
        judge::TrialOutcome other = judged();
        if (other.result.verdict == Verdict::ac ||
            (outcome.result.verdict == Verdict::re && other.result.verdict == Verdict::wa))
            outcome = std::move(other);
    }
    tested_.is_slow = outcome.met_limit;
    return {outcome.result, outcome.is_final};
}

judge::TrialOutcome CaseTrials::judged() {
    if (!build_.luck->is_filled) return outcome_of({});
    std::size_t cases = 0;
    for (const Group& group : prepared_.suite().listed().groups) cases += group.cases.size();
    const judge::TrialPlan plan{.luck = *build_.luck,
                                .input_size = group_.run_of(index_.item).input.size(),
                                .cases = cases,
                                .starts_unfilled = tested_.is_slow && !short_try_,
                                .may_flake = !group_.harnesses().empty() ||
                                             prepared_.exercise().comparison.is_by_program()};
    return judge::judge_without_luck(plan, std::bind_front(&CaseTrials::outcome_of, this));
}

// The short try is made once. Where it was a plain run and ended in time, it is the plain run too.
judge::TrialOutcome CaseTrials::outcome_of(const judge::Trial& trial) {
    if (trial.is_short && !short_try_) short_try_ = run(trial);
    const bool was_made = trial.is_short || (!trial.fill && !build_.luck->may_cost() &&
                                             short_try_ && !short_try_->met_limit);
    return was_made ? *short_try_ : run(trial);
}

judge::TrialOutcome CaseTrials::run(const judge::Trial& trial) {
    if (passes_with_the_rest(trial)) return {{.verdict = Verdict::ac}};
    judge::CaseRun plan = group_.run_of(index_.item);
    plan.invocation =
        judge::for_trial(*build_.program->language, std::move(plan.invocation), trial);
    if (!other_setting_.empty()) plan.invocation.environment.push_back(other_setting_);
    const Limits& limits = plan.invocation.limits;
    const Program& program = program_for(trial);
    const auto run_once = [&](sandbox::RunConditions conditions) {
        if (runs_alone_) conditions.concurrency = sandbox::Concurrency::alone;
        plan.invocation.conditions = conditions;
        return program.run(plan.invocation, plan.input.open_copy());
    };
    // No verdict rests on a limit that the first fill meets.
    if (trial.is_short || trial.fill == judge::first_fill) {
        const sandbox::Run made = run_once({});
        if (!judge::meets_limit(made, limits)) return {assess(made)};
        // A large program that times out beside others would have to run again.
        runs_alone_ |= !sandbox::others_may_wait() && made.ending == sandbox::Ending::cpu_limit &&
                       judge::depends_on_neighbours(made);
        if (!trial.is_short && build_.luck->stack_may_cost) tested_.needed_unfilled = true;
        return {.met_limit = true};
    }
    // Nor on one that a checker meets.
    if (group_.group().style == CaseStyle::reruns) return {assess(run_once({}))};
    const judge::SettledRun settled =
        judge::run_until_settled(run_once, limits.time, sandbox::cpus_share_cores());
    judge::TrialOutcome outcome{assess(settled.run), judge::meets_limit(settled.run, limits),
                                settled.is_final};
    outcome.result.near_limit |= settled.near_limit;
    return outcome;
}

bool CaseTrials::passes_with_the_rest(const judge::Trial& trial) const {
    return trial.fill && trial.fill != judge::first_fill &&
           tested_.passes_with_the_rest(group_, index_, *trial.fill, [&](const Invocation& all) {
               return judge::for_trial(*build_.program->language, all, {trial.fill, true});
           });
}

const Program& CaseTrials::program_for(const judge::Trial& trial) const {
    if (!judge::needs_unfilled_build(*build_.luck, trial)) return *tested_.program;
    return tested_.unfilled.get("", [&] {
        const judge::CaseBuild plain = group_.build(solution_, index_.item, &judge::unfilled());
        return Program(prepared_.workshop(), plain.program.value_or(*build_.program));
    });
}

CaseResult CaseTrials::assess(const sandbox::Run& run) const {
    CaseResult result = group_.assess(run, build_, index_.item);
    if (result.verdict == Verdict::re || result.verdict == Verdict::mle) {
        // No limit of ours refuses a thread, but the machine's may. The log only sizes the probe.
        const int threads =
            contains(run.log, "Resource temporarily unavailable") ? sandbox::most_threads - 1 : 8;
        const Runnable& program = *build_.program;
        prepared_.tools().require_runnable(program.language->starts_threads(program) ? threads : 0);
    }
    if (options_.on_failure && is_failure(result.verdict))
        options_.on_failure(index_, result.verdict);
    return result;
}

}  // namespace grader::pipeline
