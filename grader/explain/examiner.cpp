#include "explain/examiner.hpp"

namespace grader::explain {

Examiner::Examiner(toolchain::Toolchain& toolchain, const Exercise& exercise,
                   const ExaminerSettings& settings)
    : judge_(toolchain, exercise, settings.judging) {
    if (settings.explain) explainer_.emplace(judge_, settings.notify);
}

Result Examiner::examine(const Submission& submission, std::optional<CaseIndex> only) const {
    Result result = judge_.grade(submission, only);
    if (explainer_) explainer_->explain(result, submission);
    if (result.record) result.record->explained = explainer_.has_value();
    return result;
}

bool Examiner::still_holds(const Result& earlier, const Submission& submission) const {
    if (!earlier.score || !earlier.record || submission.obstacle || earlier.name != submission.name)
        return false;
    if (explainer_ && !earlier.record->explained && earlier.verdict != Verdict::ac) return false;
    try {
        Record now = judge_.record_for(submission);
        now.explained = earlier.record->explained;
        now.course = earlier.record->course;  // A course may move.
        return now == *earlier.record;
    } catch (const Fault&) {
        return false;
    }
}

}  // namespace grader::explain
