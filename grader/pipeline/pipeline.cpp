#include "pipeline/pipeline.hpp"

#include <algorithm>

namespace grader::pipeline {

namespace {

// Such a result is worked out again. The cache has whatever is settled, and answers at once.
bool depends_on_more_than_its_record(const Result& result, const Submission& submission) {
    const auto timed_out = [](const GroupResult& group) {
        return std::ranges::count(group.cases, Verdict::tle, &CaseResult::verdict) > 0;
    };
    const auto is_own = [&](const std::string& name) {
        return std::ranges::count(submission.files, name, &SourceFile::name) > 0;
    };
    const auto is_sure = [](const SourceFile& file) { return file.encoding_doubt.empty(); };
    return std::ranges::any_of(result.groups, timed_out) || !result.attention.empty() ||
           submission.match != Match::direct || !submission.unusable_files.empty() ||
           !std::ranges::all_of(result.files, is_own) ||
           (result.verdict != Verdict::ac && !std::ranges::all_of(submission.files, is_sure));
}

}  // namespace

Examiner::Examiner(toolchain::Toolchain& toolchain, const Exercise& exercise,
                   const ExaminerSettings& settings)
    : judge_(toolchain, exercise, settings.judging) {
    if (settings.explain) explainer_.emplace(judge_, settings.notify);
}

Result Examiner::examine(const Submission& submission, std::optional<CaseIndex> only) const {
    auto [result, build] = judge_.judge(submission, only);
    if (explainer_) explainer_->explain(result, build);
    if (result.record) result.record->explained = explainer_.has_value();
    return std::move(result);
}

bool Examiner::still_holds(const Result& earlier, const Submission& submission) const {
    if (!earlier.score || !earlier.record || submission.problem || earlier.name != submission.name)
        return false;
    if (earlier.student != submission.student || earlier.exercise != exercise().id ||
        !adds_up(earlier, exercise().suite))
        return false;
    if (depends_on_more_than_its_record(earlier, submission)) return false;
    if (explainer_ && !earlier.record->explained && earlier.verdict != Verdict::ac) return false;
    try {
        if (earlier.verdict != Verdict::ac && !judge_.suite().encoding_doubt.empty()) return false;
        Record now = judge_.record_for(submission);
        now.explained = earlier.record->explained;
        now.course = earlier.record->course;  // A course may move.
        return now == *earlier.record;
    } catch (const Fault&) {
        return false;
    }
}

}  // namespace grader::pipeline
