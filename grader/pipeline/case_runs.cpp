#include "pipeline/case_runs.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/verbose.hpp"
#include "judge/timeouts.hpp"
#include "sandbox/machine.hpp"

namespace grader::pipeline {

CaseRuns::TestedProgram::TestedProgram(const judge::PreparedExercise& prepared,
                                       const store::Blob& binary)
    : verdicts(prepared, binary),
      program([&prepared, binary] { return toolchain::Program(prepared.toolchain(), binary); }) {}

CaseRuns::CaseRuns(const judge::PreparedExercise& prepared, judge::Solution& solution,
                   RunOptions options)
    : prepared_(prepared),
      suite_(prepared.suite()),
      case_count_(case_indexes(suite_.listed()).size()),
      solution_(solution),
      options_(std::move(options)) {
    solution.result_of = [this](CaseIndex index) { return result_of(index); };
    solution.build_all = [this] {
        for (const CaseIndex index : case_indexes(suite_.listed())) {
            const judge::PreparedGroup& group = suite_.group_of(index);
            if (group.data_of(index.item) != nullptr || !group.harnesses().empty())
                group.build(solution_, index.item, nullptr);
        }
    };
    // The log of --verbose is to be read in order.
    if (!options_.in_parallel || prepared.toolchain().jobs() == 1 || is_verbose()) return;
    parallel_.emplace(suite_.listed(), prepared.toolchain().jobs());
    // These run the whole program, which is built already.
    for (const CaseIndex index : case_indexes(suite_.listed())) {
        const judge::PreparedGroup& group = suite_.group_of(index);
        if (group.data_of(index.item) != nullptr && group.harnesses().empty() &&
            group.tests_behaviour())
            offer(index);
    }
}

CaseRuns::~CaseRuns() {
    solution_.result_of = nullptr;
    solution_.build_all = nullptr;
}

CaseRuns::BuiltCase& CaseRuns::built(CaseIndex index) {
    const std::pair key(index.group, index.item);
    if (cases_.contains(key)) return cases_.at(key);
    const judge::PreparedGroup& group = suite_.group_of(index);
    BuiltCase item{group.build(solution_, index.item, nullptr)};
    if (const std::optional<store::Blob>& program = item.build.program) {
        item.tested = &programs_.try_emplace(program->digest(), prepared_, *program).first->second;
        item.identity = group.identify(index.item);
        // A case without points needs no score, and Kattis ignores one. The suite's hash has the
        // points already.
        const Comparison& rule = prepared_.exercise().comparison;
        if (const judge::PreparedCase* data = group.data_of(index.item);
            data != nullptr && data->terms.has_points &&
            (rule.needs_score || rule.protocol == CheckerProtocol::kattis))
            item.identity.emplace_back("has points");
        // A finding names a file, and two students' programs can be the same but for that.
        if (group.data_of(index.item) == nullptr)
            item.identity.push_back(hash_of_parts(names_of(item.build.sources)));
    }
    return cases_[key] = std::move(item);
}

void CaseRuns::offer(CaseIndex index) {
    const BuiltCase& item = built(index);
    const std::optional<CaseResult> known =
        item.tested != nullptr ? item.tested->verdicts.find(item.identity) : item.build.result;
    known ? parallel_->note(index, known->verdict) : parallel_->offer(index, job_for(index, item));
}

CaseResult CaseRuns::scored(CaseIndex index) {
    const Group& group = suite_.listed().groups[index.group];
    // Every case of such a group counts, so none is built in vain.
    if (parallel_ && index.item == 0 && group.scoring == Scoring::each) {
        for (std::size_t item = 0; item < group.cases.size(); ++item) offer({index.group, item});
    }
    return result_of(index);
}

CaseResult CaseRuns::result_of(CaseIndex index) {
    BuiltCase& item = built(index);
    if (item.result) return *item.result;
    item.result = item.tested != nullptr ? stored_or_run(index, item) : item.build.result;
    if (parallel_) parallel_->note(index, item.result->verdict);
    return *item.result;
}

CaseResult CaseRuns::stored_or_run(CaseIndex index, const BuiltCase& item) {
    if (std::optional<CaseResult> known = item.tested->verdicts.find(item.identity)) {
        log_case(index, "its verdict is stored for this program, case and limits.");
        return std::move(*known);
    }
    log_case(index,
             prepared_.options().fresh
                 ? "it runs, because stored verdicts are ignored."
                 : "it runs, because no verdict is stored for this program, case and limits.");
    std::optional<CaseOutcome> outcome = parallel_ ? parallel_->take(index) : std::nullopt;
    if (!outcome) outcome = job_for(index, item).full_run();
    if (outcome->is_final) item.tested->verdicts.add(item.identity, outcome->result);
    return std::move(outcome->result);
}

CaseJob CaseRuns::job_for(CaseIndex index, const BuiltCase& item) const {
    struct Progress {
        std::optional<judge::TrialOutcome> short_try;
        bool is_large = false;
    };
    const auto progress = std::make_shared<Progress>();
    const judge::Luck& luck = item.build.luck;
    const judge::TrialRunner run = [=, this, &item](const judge::Trial& trial) {
        const bool is_known = !trial.fill && !luck.may_cost() && progress->short_try &&
                              !progress->short_try->met_limit;
        if (!trial.is_short && !is_known) return run_trial(trial, index, item, progress->is_large);
        if (!progress->short_try)
            progress->short_try = run_trial(trial, index, item, progress->is_large);
        return *progress->short_try;
    };
    const auto full_run = [=, this, &item] {
        const judge::PreparedGroup& group = suite_.group_of(index);
        const judge::TrialPlan plan{
            luck, group.run_of(index.item).input.size(), case_count_,
            item.tested->is_slow && !progress->short_try,
            !group.harnesses().empty() || prepared_.exercise().comparison.is_by_program()};
        const judge::TrialOutcome outcome =
            luck.is_filled ? judge::judge_without_luck(plan, run) : run({});
        item.tested->is_slow = outcome.met_limit;
        return CaseOutcome{outcome.result, outcome.is_final};
    };
    const auto short_try = [=, this]() -> std::optional<CaseOutcome> {
        const judge::TrialOutcome outcome =
            run({luck.may_cost() ? std::optional(judge::first_fill) : std::nullopt, true});
        if (!outcome.met_limit) return luck.is_filled ? full_run() : CaseOutcome{outcome.result};
        if (options_.on_failure) options_.on_failure(index, Verdict::tle);
        return std::nullopt;
    };
    return {short_try, full_run};
}

const toolchain::Program& CaseRuns::program_for(const judge::Trial& trial, CaseIndex index,
                                                const BuiltCase& item) const {
    if (trial.fill || !item.build.luck.has_large_locals) return *item.tested->program;
    return item.tested->unfilled.get("", [&] {
        const judge::CaseBuild plain =
            suite_.group_of(index).build(solution_, index.item, &judge::unfilled());
        return toolchain::Program(prepared_.toolchain(),
                                  plain.program.value_or(*item.build.program));
    });
}

// Another fill seldom changes anything, so one run tries it on all the cases of a program.
bool CaseRuns::passes_with_the_rest(const judge::Trial& trial, CaseIndex index,
                                    const BuiltCase& item) const {
    if (!trial.fill || trial.fill == judge::first_fill) return false;
    const judge::PreparedGroup& group = suite_.group_of(index);
    const auto run = [&](const toolchain::Invocation& invocation) {
        return item.tested->program->run(judge::for_trial(invocation, {trial.fill, true}),
                                         Descriptor::in_memory());
    };
    return item.tested->joint_runs
        .get(fmt::format("{} {}", index.group, *trial.fill),
             [&] { return group.passing_together(index.item, run); })
        .contains(index.item);
}

judge::TrialOutcome CaseRuns::run_trial(const judge::Trial& trial, CaseIndex index,
                                        const BuiltCase& item, bool& is_large) const {
    if (passes_with_the_rest(trial, index, item)) return {{.verdict = Verdict::ac}};
    judge::CaseRun plan = suite_.group_of(index).run_of(index.item);
    plan.invocation = judge::for_trial(std::move(plan.invocation), trial);
    const Limits& limits = plan.invocation.limits;
    const toolchain::Program& program = program_for(trial, index, item);
    const auto run_once = [&](sandbox::RunConditions conditions) {
        // A large program that times out beside others has to run again, so it starts alone.
        if (options_.runs_alone || is_large) conditions.concurrency = sandbox::Concurrency::alone;
        plan.invocation.conditions = conditions;
        return program.run(plan.invocation, plan.input.open_copy());
    };
    // No verdict rests on a limit that the first fill meets.
    if (trial.is_short || trial.fill == judge::first_fill) {
        const sandbox::Run run = run_once({});
        if (!judge::meets_limit(run, limits)) return {assess(run, index, item)};
        is_large = run.ending == sandbox::Ending::cpu_limit && judge::depends_on_neighbours(run);
        if (!trial.is_short && item.build.luck.has_large_locals) needed_unfilled_ = true;
        return {.met_limit = true};
    }
    const judge::SettledRun settled =
        judge::run_until_settled(run_once, limits.time, sandbox::cpus_share_cores());
    judge::TrialOutcome outcome{assess(settled.run, index, item),
                                judge::meets_limit(settled.run, limits), settled.is_final};
    outcome.result.near_limit |= settled.near_limit;
    return outcome;
}

CaseResult CaseRuns::assess(const sandbox::Run& run, CaseIndex index, const BuiltCase& item) const {
    CaseResult result = suite_.group_of(index).assess(run, item.build, index.item);
    if (result.verdict == Verdict::re || result.verdict == Verdict::mle) {
        // No limit of ours refuses a thread, but the machine's may. The log only sizes the probe.
        const int threads =
            contains(run.log, "Resource temporarily unavailable") ? sandbox::most_threads - 1 : 8;
        prepared_.tools().require_runnable(item.tested->program->starts_threads() ? threads : 0);
    }
    if (options_.on_failure && is_failure(result.verdict))
        options_.on_failure(index, result.verdict);
    return result;
}

void CaseRuns::save_verdicts() const {
    for (const auto& [digest, tested] : programs_) tested.verdicts.save();
}

// That a hidden case's verdict is stored could tell that it repeats a public one.
void CaseRuns::log_case(CaseIndex index, std::string_view why) const {
    const Group& group = suite_.listed().groups[index.group];
    if (!is_verbose() || (group.hidden && index.item > 0)) return;
    log_choice(group.hidden
                   ? group.name + " is hidden: each case runs unless its verdict is stored."
                   : fmt::format("case {} of {}: {}", index.item + 1, group.name, why));
}

}  // namespace grader::pipeline
