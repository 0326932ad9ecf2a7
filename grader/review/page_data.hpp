// What the marking page is sent, as JSON.
#pragma once

#include "classroom/stored_class.hpp"

namespace grader::review {

using store::Json;

/// A student's row in the list.
Json row_data(const StudentGrade& student_grade);

/// The title, the parts, every row, and the mistakes that students share.
Json class_data(const ClassSummary& summary, const marks::ClassMarks& marks);

/// The rubric, and the latest changes.
Json rubric_data(const marks::ClassMarks& marks);

/// The code, the results and the marks. `work` is the instructor's view.
Json student_data(const StudentGrade& student_grade, const std::vector<report::ShownWork>& work,
                  const marks::ClassMarks& marks);

}  // namespace grader::review
