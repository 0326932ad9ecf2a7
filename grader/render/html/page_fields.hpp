// Values as the pages show them.
#pragma once

#include "model/student_grade.hpp"
#include "render/html/html.hpp"

namespace grader::render {

/// The student's name or, without one, their key.
inline const std::string& display_name(const StudentGrade& student_grade) {
    return student_grade.name.empty() ? student_grade.student : student_grade.name;
}

/// From the output folder.
inline std::string feedback_address(const std::string& student) {
    return "feedback/" + url_segment(file_name_for(student)) + ".html";
}

inline TemplateFields points_field(std::optional<Points> points) {
    return points ? TemplateFields(to_string(*points)) : TemplateFields();
}

/// A count that skips its section where it is 0.
TemplateFields if_any(std::integral auto count) {
    return count > 0 ? TemplateFields(count) : TemplateFields();
}

}  // namespace grader::render
