// A class's grades, for a spreadsheet and for the terminal.
#pragma once

#include "course/totals/term.hpp"
#include "model/student_grade.hpp"

namespace grader::render {

std::string grades_csv(const std::vector<StudentGrade>& grades);

/// A row a student, then whose score moved, then what needs attention.
std::string summary_text(const ClassSummary& summary, bool is_regrade,
                         const std::vector<std::string>& replaced_in_gradebook);

/// A cell without a score holds its status.
std::string term_csv(const totals::Term& term);
std::string term_text(const totals::Term& term);

}  // namespace grader::render
