// Choosing the assignment's column, and checking that our scores belong in it.
#pragma once

#include "course/lms/gradebook/format.hpp"
#include "model/points.hpp"

namespace grader::lms {

struct GradeColumn {
    std::size_t index = 0;
    std::string header;
    bool is_new = false;
    char decimal_mark = '.';
    bool has_maximum = false;
    std::vector<std::size_t> other_grades;  // The other columns that an import would set.
};

/// Throws InputError if the column is missing, ambiguous, not for points or out of another maximum.
GradeColumn find_grade_column(const StudentTable& table, const std::optional<std::string>& column,
                              const std::string& title, Points max_score);

}  // namespace grader::lms
