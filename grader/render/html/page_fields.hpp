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

/// The figures from which the grade came. One that played no part is null.
inline TemplateFields score_fields(const StudentGrade& student_grade) {
    return {
        {"score", points_field(student_grade.score)},
        {"max_score", to_string(student_grade.max_score)},
        {"raw_score", points_field(student_grade.raw_score)},
        {"days_late",
         student_grade.days_late > 0 ? TemplateFields(student_grade.days_late) : TemplateFields()},
        {"one_day", student_grade.days_late == 1},
        {"penalty", student_grade.penalty > Points{} ? to_string(student_grade.penalty) : ""},
        {"override", student_grade.override ? to_string(student_grade.override->score) : ""},
        {"kept_score", points_field(student_grade.kept_score)},
        {"team", student_grade.team},
        {"missing", student_grade.status == Status::missing},
        {"pending", student_grade.status == Status::pending},
        {"not_graded", student_grade.status == Status::not_graded},
    };
}

}  // namespace grader::render
