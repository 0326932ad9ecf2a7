// From exercise results to a grade: weights, marks, lateness and overrides.
#pragma once

#include <set>

#include "model/student_grade.hpp"

namespace grader::totals {

/// `graded` if any part is, unless one could not be.
Status status_of_parts(const std::vector<ExerciseGrade>& parts);

/// The last step of total_of, and the only one that marks bear on: works out the status and the
/// scores. Without a policy, the penalty stays as the grade has it.
void add_up(StudentGrade& grade, const std::optional<LatePolicy>& late);

/// What needs attention in a class as a whole: who is missing, how many the late policy had no
/// trusted time for, and teams whose members' scores differ.
std::vector<std::string> class_attention(const std::vector<StudentGrade>& grades,
                                         bool has_late_policy);

/// Throws InputError for an extension, time or override that names none of `students`, and for
/// an override above `max_score`.
void require_known_students(const Assignment& assignment, const std::set<std::string>& students,
                            Points max_score);

}  // namespace grader::totals
