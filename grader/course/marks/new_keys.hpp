// Following a student whose key has changed since the last grading, as when a gradebook is first
// given. The instructor corrects the marks file, but cannot be asked to correct the log.
#pragma once

#include "course/marks/marks_copies.hpp"

namespace grader::marks {

/// Moves what the log has under each key that is gone to the student who surely had it, and returns
/// sentences that say so. The rest stays ownerless. Both gradings are in student order.
std::vector<std::string> follow_new_keys(MarksCopies& copies, const MarksSettings& settings,
                                         const std::vector<StudentGrade>& before,
                                         const std::vector<StudentGrade>& now);

}  // namespace grader::marks
