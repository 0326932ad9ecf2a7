// Tying a finding to its source line.
#pragma once

#include "model/submission.hpp"

namespace grader {

/// Fills in the line's text. A line or a column that the sources do not have is dropped.
Finding finding_at(FindingKind kind, const Location& where, const std::vector<SourceFile>& sources);

}  // namespace grader
