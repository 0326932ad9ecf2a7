// Comparing a student's standing with the previous grading's.
#pragma once

#include "model/standing.hpp"

namespace grader::classroom {

/// Whether the score fell, and not by the instructor's own decision on lateness or an override.
/// Only such a fall can be taken back by the next grading's --never-lower.
bool is_regrading_loss(const Change& change);

/// For --never-lower. If the work is as it was `before`, this grading repeats that one, and so
/// undoes its `last_change` (which may be null). An override stays final. A student without a
/// score stays without, with the earlier one remembered.
void keep_higher_score(Standing& now, const Standing& before, const Change* last_change);

/// Nullopt if the score is the same. `before` is null for a new student.
std::optional<Change> change_between(const Standing* before, const Standing& now);

}  // namespace grader::classroom
