// Which system wrote a sheet, and which of its rows are students.
#pragma once

#include "course/lms/gradebook/sheet.hpp"

namespace grader::lms {

class GradebookFormat;

struct StudentRow {
    std::size_t row = 0;
    std::string student;  // As the download spells it, if they handed in.
    std::string name;
};

struct StudentTable {
    const GradebookFormat* format;  // Never null.
    std::size_t header = 0;
    std::size_t key_column = 0;
    std::vector<StudentRow> students;
};

/// `students` are those who handed in. Throws InputError if none of them has a row, or if the
/// keys are repeated or damaged.
StudentTable find_student_table(const Sheet& sheet, const std::vector<std::string>& students);

/// Without its students. Absent for a roster, and for an export that only its students give away.
std::optional<StudentTable> table_by_headers(const Sheet& sheet);

std::string name_in(const Sheet& sheet, const StudentTable& table, const SheetRow& row);

}  // namespace grader::lms
