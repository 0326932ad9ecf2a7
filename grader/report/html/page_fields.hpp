// Values as both pages show them.
#pragma once

#include "model/student_grade.hpp"
#include "report/html/html.hpp"

namespace grader::report {

/// The student's name or, without one, their key.
inline const std::string& display_name(const Standing& standing) {
    return standing.name.empty() ? standing.student : standing.name;
}

inline Fields points_field(std::optional<Points> points) {
    return points ? Fields(to_string(*points)) : Fields();
}

/// The figures from which the grade came. One that played no part is null.
inline Fields score_fields(const Standing& standing) {
    return {
        {"score", points_field(standing.score)},
        {"max_score", to_string(standing.max_score)},
        {"raw_score", points_field(standing.raw_score)},
        {"days_late", standing.days_late > 0 ? Fields(standing.days_late) : Fields()},
        {"one_day", standing.days_late == 1},
        {"penalty", standing.penalty > Points{} ? to_string(standing.penalty) : ""},
        {"override", standing.override ? to_string(standing.override->score) : ""},
        {"kept_score", points_field(standing.kept_score)},
        // Lateness is taken from a kept score, but was already taken from a kept grade.
        {"kept_is_final", standing.kept_total && standing.kept_score == standing.score},
        {"team", standing.team},
        {"missing", standing.status == Status::missing},
    };
}

}  // namespace grader::report
