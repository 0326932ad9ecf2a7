#include "explain/examiner.hpp"

#include <algorithm>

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
    // The machine can have a hand in these. The cache knows which are settled, and answers at once.
    const auto timed_out = [](const GroupResult& group) {
        return std::ranges::count(group.cases, Verdict::tle, &CaseResult::verdict) > 0;
    };
    if (earlier.verdict == Verdict::ce || std::ranges::any_of(earlier.groups, timed_out))
        return false;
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
