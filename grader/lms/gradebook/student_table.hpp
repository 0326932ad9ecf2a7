// Which rows of an export are students, and which column is the assignment's.
#pragma once

#include <initializer_list>

#include "lms/gradebook/sheet.hpp"
#include "model/points.hpp"

namespace grader::lms {

enum class GradebookKind { canvas, moodle, blackboard, brightspace, plain };

struct StudentRow {
    std::size_t row = 0;
    std::string student;  // As the download spells it, if they handed in.
    std::string name;
};

struct StudentTable {
    GradebookKind kind = GradebookKind::plain;
    std::size_t header = 0;
    std::size_t key_column = 0;
    std::vector<StudentRow> students;
};

/// `students` are those who handed in. Throws InputError if none of them has a row, or if the
/// keys are repeated or damaged.
StudentTable find_student_table(const Sheet& sheet, const std::vector<std::string>& students);

/// Without its students. Absent for a roster, and for a worksheet that is not in English.
std::optional<StudentTable> table_by_headers(const Sheet& sheet);

std::string name_in(const Sheet& sheet, const StudentTable& table, const SheetRow& row);

struct GradeColumn {
    std::size_t index = 0;
    std::string header;
    bool is_new = false;
    char decimal_mark = '.';
    bool maximum_checked = false;
};

/// Throws InputError if the column is missing, ambiguous, not for points or out of another maximum.
GradeColumn find_grade_column(const Sheet& sheet, const StudentTable& table,
                              const std::optional<std::string>& column, const std::string& title,
                              Points max_score);

using HeaderNames = std::initializer_list<std::string_view>;

/// Lower case, without spaces and underscores: the form in which headers are compared.
std::string folded_header(std::string_view header);
/// `names` are folded.
bool is_one_of(std::string_view header, HeaderNames names);
std::optional<std::size_t> column_named(const SheetRow& header, HeaderNames names);
bool is_key_header(std::string_view header);
bool is_email_header(std::string_view header);
/// Whether a header says that its column identifies or names a student.
bool is_identity_header(std::string_view header);

/// The 5512 of Canvas's "Homework 3 (5512)" or of Blackboard's "HW [...] |5512"; else empty.
std::string column_id(std::string_view header, GradebookKind kind);

/// Columns that hold one number for everyone, right after one of numbers and blanks. In any
/// language, that is how a Moodle worksheet gives the maximum after the grade.
std::vector<std::size_t> moodle_maximum_columns(const Sheet& sheet, std::size_t header);

/// "4021" for what a spreadsheet turned into "4021.0"; anything else is unchanged.
std::string without_zero_fraction(const std::string& key);
/// The same, and without the ' or # that a spreadsheet or Brightspace puts before an id.
std::string bare_key(const std::string& key);

}  // namespace grader::lms
