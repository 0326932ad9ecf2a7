#include "engine/pipeline/case_runs.hpp"

#include <fmt/format.h>

#include "base/assert.hpp"
#include "base/verbose.hpp"

namespace grader::pipeline {

CaseRuns::CaseRuns(const judge::PreparedExercise& prepared, const judge::Solution& solution,
                   RunOptions options)
    : prepared_(prepared),
      suite_(prepared.suite()),
      solution_(solution),
      options_(std::move(options)),
      programs_(prepared),
      long_inputs_(suite_.listed().groups.size()) {
    // The log of --verbose is to be read in order.
    if (!options_.in_parallel || prepared.workshop().jobs() == 1 || is_verbose()) return;
    parallel_.emplace(suite_.listed(), prepared.workshop().jobs());
    // These run the whole program, which is built already.
    for (const CaseIndex index : case_indexes(suite_.listed())) {
        const judge::PreparedGroup& group = suite_.group_of(index);
        if (solution.is_judged_by(group.group()) && runs_solution(group.group().style) &&
            group.harnesses().empty())
            offer(index);
    }
}

CaseRuns::BuiltCase& CaseRuns::built(CaseIndex index) {
    const std::pair key(index.group, index.item);
    if (cases_.contains(key)) return cases_.at(key);
    const judge::PreparedGroup& group = suite_.group_of(index);
    GRADER_ASSERT(solution_.is_judged_by(group.group()));
    BuiltCase item{.result = group.decide(solution_, index.item, *this)};
    if (!item.result) {
        judge::CaseBuild build = group.build(solution_, index.item, nullptr);
        if (build.program) {
            item.work =
                std::make_unique<CaseWork>(prepared_, solution_, options_, programs_,
                                           long_inputs_[index.group], index, std::move(build));
        } else {
            item.result = std::move(build.result);
        }
    }
    return cases_[key] = std::move(item);
}

void CaseRuns::offer(CaseIndex index) {
    BuiltCase& item = built(index);
    if (item.is_offered) return;
    if (!item.result) item.result = item.work->stored();
    if (item.result) return parallel_->note(index, item.result->verdict);
    item.is_offered = true;
    CaseWork* work = item.work.get();
    parallel_->offer(index, {sandbox::charged([work] { return work->short_try(); }),
                             sandbox::charged([work] { return work->full_run(); })});
}

CaseResult CaseRuns::scored(CaseIndex index) {
    const Group& group = suite_.listed().groups[index.group];
    // Every case of such a group counts, so none is built in vain.
    if (parallel_ && index.item == 0 && group.scoring == Scoring::each) {
        for (std::size_t item = 0; item < group.cases.size(); ++item) offer({index.group, item});
    }
    CaseResult result = result_of(index);
    // One finding is enough, and a hidden one does not take the place of a public one.
    const bool is_open = result.checked == Checked::doubtful || result.checked == Checked::partly;
    if (is_open && !has_finding_.contains(group.hidden))
        result.findings = built(index).work->settle_doubt();
    if (result.checked == Checked::no || result.findings.empty()) return result;
    has_finding_.insert(group.hidden);
    for (Finding& finding : result.findings) finding.also_seen = true;
    return result;
}

CaseResult CaseRuns::result_of(CaseIndex index) {
    BuiltCase& item = built(index);
    if (!item.result) item.result = stored_or_run(index, item);
    if (item.work && !std::exchange(item.is_counted, true))
        item.result = item.work->counted(std::move(*item.result));
    if (parallel_) parallel_->note(index, item.result->verdict);
    return *item.result;
}

CaseResult CaseRuns::stored_or_run(CaseIndex index, const BuiltCase& item) {
    if (item.is_offered) return parallel_->take(index);
    if (std::optional<CaseResult> known = item.work->stored()) {
        log_case(index, "its verdict is stored for this program, case and limits.");
        return std::move(*known);
    }
    log_case(index,
             prepared_.options().fresh
                 ? "it runs, because stored verdicts are ignored."
                 : "it runs, because no verdict is stored for this program, case and limits.");
    return item.work->full_run();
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
