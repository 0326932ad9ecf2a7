// One group or case in words that stand alone, for formats that list them apart.
#pragma once

#include "model/view.hpp"

namespace grader::render {

/// Whether cases ran. If not, explanation_text says why.
bool has_run(const View& view);
/// "compile error", "missing" or "not graded", for a result that has not run.
std::string why_not_run(const View& view);

/// "wrong answer, 2 of 3 passed", "3 of 3 passed" or "skipped: needs samples".
std::string group_outcome(const GroupResult& group);

/// What a failing case did, the finding and the hint.
std::string case_explanation(const View& view, const GroupResult& group, const CaseResult& item);
/// The same for a group's smallest failing case; empty if none failed.
std::string group_explanation(const View& view, const GroupResult& group);

}  // namespace grader::render
