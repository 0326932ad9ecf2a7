// Comparing a student's grade with the previous grading's.
#pragma once

#include "model/student_grade.hpp"

namespace grader::totals {

/// For --never-lower, before total_up: gives each part the highest fraction that it had `before`.
/// If the work is as it was then, this grading repeats that one and so undoes its losses: the
/// grading `before_that`, which may be null, counts too.
void keep_higher_fractions(StudentGrade& now, const StudentGrade& before,
                           const StudentGrade* before_that);

/// Asks for attention if an overridden student's files are not those that the override was given
/// for, at every grading until the override's score or reason changes.
void flag_outdated_override(StudentGrade& now, const StudentGrade& before);

/// Asks for attention if a kept score was earned `before` by files that are now a classmate's, or
/// that were less late than today's.
void flag_doubtful_floor(StudentGrade& now, const StudentGrade& before,
                         const std::vector<StudentGrade>& whole_class);

/// Nullopt if the score is the same. `before` is null for a new student.
std::optional<Change> change_between(const StudentGrade* before, const StudentGrade& now);

}  // namespace grader::totals
