#include "engine/pipeline/case_work.hpp"

#include <algorithm>

#include "engine/judge/groups/case_data.hpp"
#include "engine/pipeline/checked_run.hpp"

namespace grader::pipeline {

TestedProgram& TestedPrograms::of(const Runnable& program) {
    const Digest digest = program.digest();
    const std::lock_guard lock(mutex_);
    return programs_.try_emplace(digest, prepared_, program).first->second;
}

void TestedPrograms::save_verdicts() const {
    const std::lock_guard lock(mutex_);
    for (const auto& [digest, tested] : programs_) tested.verdicts.save();
}

bool TestedPrograms::needed_unfilled() const {
    const std::lock_guard lock(mutex_);
    return std::ranges::any_of(
        programs_, [](const auto& known) -> bool { return known.second.needed_unfilled; });
}

CaseWork::CaseWork(const judge::PreparedExercise& prepared, const judge::Solution& solution,
                   const RunOptions& options, TestedPrograms& programs, LongInput& long_input,
                   CaseIndex index, judge::CaseBuild build)
    : prepared_(prepared),
      group_(prepared.suite().group_of(index)),
      solution_(solution),
      options_(options),
      programs_(programs),
      long_input_(long_input),
      index_(index),
      build_(std::move(build)),
      plain_([this] {
          return build_.is_checked ? group_.build(solution_, index_.item, solution_.plain())
                                   : build_;
      }),
      identity_(group_.identify(index.item)) {
    if (const judge::PreparedCase* data = group_.data_of(index.item))
        input_size_ = data->input.size().count;
    // Two students' programs can be the same but for a file's name, which a finding has, or for a
    // comment, which those of the checks quote.
    if (build_.is_checked)
        checked_identity_ = followed_by(identity_, {hash_of_sources(build_.sources)});
    if (group_.data_of(index.item) == nullptr)
        identity_.push_back(hash_of_parts(names_of(build_.sources)));
}

std::optional<CaseResult> CaseWork::stored() {
    return result_by(nullptr, nullptr);
}

std::optional<CaseResult> CaseWork::short_try() {
    return result_by(checked_run(), [this] { return trials().short_try(); });
}

CaseResult CaseWork::full_run() {
    return result_by(checked_run(), [this] { return trials().full_run(); }).value();
}

CaseResult CaseWork::counted(CaseResult result) {
    if (!is_checked()) return build_.is_checked ? full_run() : result;
    if (check_.value().checked == Checked::no && is_check_final_ && input_size_ > 0)
        long_input_ = input_size_;
    return result;
}

bool CaseWork::is_checked() const {
    const std::uint64_t long_input = long_input_;
    return build_.is_checked && (long_input == 0 || 2 * input_size_ < long_input);
}

std::vector<Finding> CaseWork::settle_doubt() {
    const auto settle = [this] {
        const auto findings = prepared_.checks()->settle_doubt(group_, index_.item, solution_);
        return CaseOutcome{{.findings = findings.value_or(std::vector<Finding>())},
                           findings.has_value()};
    };
    return stored_or_run(build_, followed_by(checked_identity_, {"doubt"}), settle)
        .value()
        .findings;
}

std::optional<CaseResult> CaseWork::result_by(const Runner& checked_run, const Runner& plain_run) {
    if (!is_checked()) {
        check_ = CaseResult();
    } else if (!check_) {
        check_ = stored_or_run(build_, checked_identity_, checked_run);
    }
    if (!check_ || (check_->verdict == Verdict::ac && !options_.wants_times)) return check_;
    if (!plain_->program) return plain_->result;
    if (!plain_result_) plain_result_ = stored_or_run(*plain_, identity_, plain_run);
    std::optional<CaseResult> result = plain_result_;
    // A failure gets an explanation of its own.
    if (result && result->verdict == Verdict::ac) {
        result->checked = check_->checked;
        std::ranges::copy(check_->findings, std::back_inserter(result->findings));
    }
    return result;
}

std::optional<CaseResult> CaseWork::stored_or_run(const judge::CaseBuild& build,
                                                  const std::vector<Digest>& identity,
                                                  const Runner& run) {
    judge::VerdictCache& verdicts = programs_.of(*build.program).verdicts;
    if (auto known = verdicts.find(identity); known || !run) return known;
    std::optional<CaseOutcome> outcome = run();
    if (!outcome) return std::nullopt;
    if (outcome->is_final) verdicts.add(identity, outcome->result);
    return std::move(outcome->result);
}

CaseWork::Runner CaseWork::checked_run() {
    return [this] {
        CaseOutcome outcome = run_checked(prepared_, index_, build_, programs_.of(*build_.program));
        is_check_final_ = outcome.is_final;
        return outcome;
    };
}

CaseTrials& CaseWork::trials() {
    if (!trials_)
        trials_.emplace(prepared_, solution_, options_, index_, *plain_,
                        programs_.of(*plain_->program));
    return *trials_;
}

}  // namespace grader::pipeline
