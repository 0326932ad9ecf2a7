// From exercise results to a grade: weights, marks, lateness and overrides.
#pragma once

#include <set>

#include "model/student_grade.hpp"

namespace grader::totals {

/// Fills in the status, the scores and the lateness of a grade that has its student and its
/// parts, with whatever --never-lower keeps, and adds to `attention` where lateness cannot be
/// trusted. Its marks are left blank.
void total_up(StudentGrade& student_grade, const Assignment& assignment, const Timing& timing);

/// Works out the status and the scores again, for a grade whose marks have changed.
void add_up(StudentGrade& student_grade, const std::optional<LatePolicy>& late);

/// What needs attention in a class as a whole: who is missing, how many the late policy had no
/// trusted time for, and teams whose members' scores differ.
std::vector<std::string> class_attention(const std::vector<StudentGrade>& student_grades,
                                         bool has_late_policy);

/// Throws InputError for an extension, time or override that names none of `students`, and for
/// an override above `max_score`.
void require_known_students(const Assignment& assignment, const std::set<std::string>& students,
                            Points max_score);

}  // namespace grader::totals
