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
    // A large program that times out beside others has to run again, so it starts alone.
    const auto is_large = std::make_shared<bool>(false);
    const auto short_try = [=, this, &item]() -> std::optional<CaseOutcome> {
        judge::CaseRun plan = suite_.group_of(index).run_of(index.item);
        plan.invocation.limits.time /= 4;
        const sandbox::Run run = item.tested->program->run(plan.invocation, plan.input.open_copy());
        if (run.ending != sandbox::Ending::cpu_limit && run.ending != sandbox::Ending::wall_limit)
            return CaseOutcome{assess(run, index, item)};
        *is_large = judge::depends_on_neighbours(run);
        if (options_.on_failure) options_.on_failure(index, Verdict::tle);
        return std::nullopt;
    };
    const auto full_run = [=, this, &item] {
        judge::CaseRun plan = suite_.group_of(index).run_of(index.item);
        const judge::SettledRun settled = judge::run_until_settled(
            [&](sandbox::RunConditions conditions) {
                if (options_.runs_alone || *is_large)
                    conditions.concurrency = sandbox::Concurrency::alone;
                plan.invocation.conditions = conditions;
                return item.tested->program->run(plan.invocation, plan.input.open_copy());
            },
            plan.invocation.limits.time, sandbox::cpus_share_cores());
        CaseOutcome outcome{assess(settled.run, index, item), settled.is_final};
        outcome.result.near_limit |= settled.near_limit;
        return outcome;
    };
    return {short_try, full_run};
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
