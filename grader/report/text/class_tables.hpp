// A class's grades, for a spreadsheet and for the terminal.
#pragma once

#include "grades/term.hpp"
#include "model/student_grade.hpp"

namespace grader::report {

std::string grades_csv(const std::vector<StudentGrade>& student_grades);

/// A row a student, then whose score moved, then what needs attention.
std::string summary_text(const ClassSummary& summary, bool is_regrade,
                         const std::vector<std::string>& replaced_in_gradebook);

/// A cell without a score holds its status.
std::string term_csv(const grades::Term& term);
std::string term_text(const grades::Term& term);

}  // namespace grader::report
