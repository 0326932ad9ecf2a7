// Comparing a student's grade with the previous grading's.
#pragma once

#include "model/student_grade.hpp"

namespace grader::totals {

/// Asks for attention if a kept score was earned `before` by files that are now a classmate's, or
/// that were less late than today's.
void flag_doubtful_floor(StudentGrade& now, const StudentGrade& before,
                         const std::vector<StudentGrade>& whole_class, bool has_late_policy);

/// Nullopt if the score is the same. `before` is null for a new student.
std::optional<Change> change_between(const StudentGrade* before, const StudentGrade& now);

}  // namespace grader::totals
