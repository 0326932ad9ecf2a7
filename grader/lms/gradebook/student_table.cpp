#include "lms/gradebook/student_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "lms/roster.hpp"
#include "lms/systems/moodle/worksheet.hpp"

namespace grader::lms {
namespace {

bool only_digits(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, is_digit);
}

std::optional<std::size_t> full_name_column(const SheetRow& header) {
    return column_named(header, {"name", "fullname", "studentname", "이름", "성명"});
}

// What is left of a key after a spreadsheet or a typist has had it.
std::string loose_key(const std::string& key) {
    return loose_id(bare_key(key));
}

/// Finds those who handed in by the keys in a sheet.
class KeyMatcher {
public:
    explicit KeyMatcher(const std::vector<std::string>& students)
        : exact_(students.begin(), students.end()) {
        for (const std::string& student : exact_) loose_.emplace(loose_key(student), student);
    }

    std::optional<std::string> find(const std::string& key) const {
        if (exact_.contains(key)) return key;
        const std::string loose = loose_key(key);
        if (loose_.count(loose) != 1) return std::nullopt;
        return loose_.find(loose)->second;
    }

    /// The first row of each student in `column`, from row `first` on.
    std::map<std::string, std::size_t> rows_in(const Sheet& sheet, std::size_t first,
                                               std::size_t column) const {
        std::map<std::string, std::size_t> rows;
        for (std::size_t row = first; row < sheet.rows.size(); ++row)
            if (const auto student = find(sheet.rows[row].text(column)))
                rows.emplace(*student, row);
        return rows;
    }

private:
    std::set<std::string> exact_;
    std::multimap<std::string, std::string> loose_;
};

bool has_column_ids(const SheetRow& header, GradebookKind kind) {
    return std::ranges::any_of(header.cells, [&](const std::string& cell) {
        return !column_id(trim(cell), kind).empty();
    });
}

bool is_canvas_header(const Sheet& sheet, std::size_t row) {
    const SheetRow& header = sheet.rows[row];
    if (!column_named(header, {"id"})) return false;
    if (column_named(header, {"sisuserid", "sisloginid"})) return true;
    const auto gives_points = [](const SheetRow& other) {
        return is_one_of(other.text(0), {"pointspossible"});
    };
    return column_named(header, {"student", "lastname"}) &&
           has_column_ids(header, GradebookKind::canvas) &&
           (column_named(header, {"section"}) || std::ranges::any_of(sheet.rows, gives_points));
}

bool is_translated_worksheet(const Sheet& sheet, std::size_t header, const KeyMatcher& matcher) {
    if (sheet.rows[header].filled_cells() < 5) return false;
    if (!participant_number(sheet.rows[header].text(0)).empty()) return false;
    bool has_student = false;
    for (std::size_t row = header + 1; row < sheet.rows.size(); ++row) {
        const std::string cell = sheet.rows[row].text(0);
        if (cell.empty()) continue;
        if (participant_number(cell).empty() || matcher.find(cell)) return false;
        has_student = has_student || matcher.find(participant_number(cell));
    }
    return has_student && !moodle_maximum_columns(sheet, header).empty();
}

std::optional<StudentTable> lms_table(const Sheet& sheet, const KeyMatcher& matcher) {
    for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
        const SheetRow& header = sheet.rows[row];
        if (is_canvas_header(sheet, row))
            return StudentTable{GradebookKind::canvas, row, *column_named(header, {"id"})};
        const auto identifier = column_named(header, {"identifier"});
        if (identifier && column_named(header, {"maximumgrade", "lastmodified(grade)"}))
            return StudentTable{GradebookKind::moodle, row, *identifier};
        if (is_translated_worksheet(sheet, row, matcher))
            return StudentTable{GradebookKind::moodle, row, 0};
        const auto username = column_named(header, {"username"});
        const auto number = column_named(header, {"orgdefinedid"});
        if ((username || number) && column_named(header, {"end-of-lineindicator"}))
            return StudentTable{GradebookKind::brightspace, row, username ? *username : *number};
        // In every language, the user name follows the last and the first name.
        if (has_column_ids(header, GradebookKind::blackboard) ||
            (username && column_named(header, {"lastaccess"}) &&
             column_named(header, {"availability"})))
            return StudentTable{GradebookKind::blackboard, row, username.value_or(2)};
    }
    return std::nullopt;
}

void refuse_rounded_keys(const Sheet& sheet, std::size_t column) {
    for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
        const std::string key = sheet.rows[row].text(column);
        if (!contains(to_lower(key), "e+") || !sheet_number(key)) continue;
        throw InputError(sheet.at(row),
                         fmt::format("a spreadsheet rounded this ID to {}, losing digits", key),
                         "Use the export as it was downloaded, or format the column as text.");
    }
}

std::size_t widest_row(const Sheet& sheet) {
    std::size_t width = 0;
    for (const SheetRow& row : sheet.rows) width = std::max(width, row.cells.size());
    return width;
}

[[noreturn]] void refuse_unknown_keys(const Sheet& sheet,
                                      const std::vector<std::string>& students) {
    for (std::size_t column = 0; column < widest_row(sheet); ++column)
        refuse_rounded_keys(sheet, column);
    throw InputError(
        {sheet.file},
        students.empty() ? "no column identifies the students"
                         : fmt::format("no row is for anyone who handed in, such as '{}'",
                                       printable_line(students[0])),
        "Give the export for this class and assignment, or a roster with a column of these keys. "
        "A Brightspace export needs the students' names in it. If the keys were misread, give "
        "--layout.");
}

/// The column that holds the most students, from row `first` on. A header settles a tie.
std::optional<std::size_t> column_of_keys(const Sheet& sheet, std::size_t first,
                                          const KeyMatcher& matcher) {
    std::vector<std::size_t> best;  // The first of the highest rank, then those that disagree.
    std::pair<std::size_t, bool> best_rank;
    std::map<std::string, std::size_t> best_rows;
    for (std::size_t column = 0, width = widest_row(sheet); column < width; ++column) {
        const auto rows = matcher.rows_in(sheet, first, column);
        const bool named = std::ranges::any_of(
            sheet.rows, [&](const SheetRow& row) { return is_key_header(row.text(column)); });
        const std::pair rank{rows.size(), named};
        if (rows.empty() || rank < best_rank) continue;
        if (rank > best_rank) {
            best.clear();
            best.push_back(column);
            best_rank = rank;
            best_rows = rows;
        } else if (rows != best_rows) {
            best.push_back(column);
        }
    }
    if (best.empty()) return std::nullopt;
    if (best.size() > 1)
        throw InputError(
            {sheet.file},
            fmt::format("columns {} and {} both hold students' keys, in different rows",
                        best.front() + 1, best.back() + 1),
            "Head the right one 'Student ID', and give the other another header.");
    return best.front();
}

StudentTable plain_table(const Sheet& sheet, const KeyMatcher& matcher,
                         const std::vector<std::string>& students) {
    const std::optional<std::size_t> column = column_of_keys(sheet, 0, matcher);
    if (!column) refuse_unknown_keys(sheet, students);
    std::optional<std::size_t> header;
    std::pair<bool, std::size_t> best_rank;
    std::size_t row = 0;
    for (; !matcher.find(sheet.rows[row].text(*column)); ++row) {
        const std::string cell = sheet.rows[row].text(*column);
        // A title above the header fills fewer cells.
        const std::pair rank{is_identity_header(cell), sheet.rows[row].filled_cells()};
        if (cell.empty() || sheet_number(cell) || rank <= best_rank) continue;
        header = row;
        best_rank = rank;
    }
    if (!header)
        throw InputError(sheet.at(row), "there is no header above the students",
                         "Add a first row that names the columns, such as: Student ID,Name,Grade");
    return {GradebookKind::plain, *header, *column};
}

void refuse_overlong_row(const Sheet& sheet, std::size_t header, std::size_t row) {
    const std::size_t width = sheet.rows[header].cells.size();
    for (std::size_t column = width; column < sheet.rows[row].cells.size(); ++column) {
        if (sheet.rows[row].text(column).empty()) continue;
        throw InputError(sheet.at(row),
                         fmt::format("this row has {} cells, but the header has {}",
                                     sheet.rows[row].cells.size(), width),
                         "Quote the cell that holds the delimiter, or give each column a header.");
    }
}

std::vector<StudentRow> student_rows(const Sheet& sheet, const StudentTable& table,
                                     const KeyMatcher& matcher) {
    refuse_rounded_keys(sheet, table.key_column);
    std::vector<StudentRow> students;
    std::map<std::string, int> lines;
    for (std::size_t row = table.header + 1; row < sheet.rows.size(); ++row) {
        std::string key = sheet.rows[row].text(table.key_column);
        if (key == sheet.rows[table.header].text(table.key_column)) continue;
        if (table.kind == GradebookKind::moodle &&
            table.key_column == column_named(sheet.rows[table.header], {"identifier"}).value_or(0))
            key = participant_number(key);
        if (table.kind == GradebookKind::brightspace) key = bare_key(key);
        if (key.empty()) continue;
        const std::string name = name_in(sheet, table, sheet.rows[row]);
        const std::optional<std::string> known = matcher.find(key);
        const bool is_nobody =
            table.kind == GradebookKind::canvas
                ? is_one_of(name, {"student,test", "teststudent"})
                : is_one_of(key, {"pointspossible", "average", "mean", "total", "평균", "합계"});
        if (is_nobody && !known) continue;
        refuse_overlong_row(sheet, table.header, row);
        const std::string student = known.value_or(without_zero_fraction(key));
        const auto [earlier, is_first] = lines.emplace(student, sheet.rows[row].line);
        if (!is_first)
            throw InputError(sheet.at(row),
                             fmt::format("'{}' already has a row, on line {}",
                                         printable_line(student), earlier->second),
                             "Keep one row for each student.");
        students.push_back({row, student, name});
    }
    return students;
}

}  // namespace

StudentTable find_student_table(const Sheet& sheet, const std::vector<std::string>& students) {
    const KeyMatcher matcher(students);
    const std::optional<StudentTable> lms = lms_table(sheet, matcher);
    StudentTable table = lms ? *lms : plain_table(sheet, matcher, students);
    table.students = student_rows(sheet, table, matcher);
    const auto handed_in = [&](const StudentRow& row) {
        return matcher.find(row.student).has_value();
    };
    if (students.empty() || std::ranges::any_of(table.students, handed_in)) return table;

    // Work collected outside the LMS may be named by another of its columns, such as the login.
    const auto column = column_of_keys(sheet, table.header + 1, matcher);
    if (!column || !is_identity_header(sheet.rows[table.header].text(*column)))
        refuse_unknown_keys(sheet, students);
    table.key_column = *column;
    table.students = student_rows(sheet, table, matcher);
    if (std::ranges::none_of(table.students, handed_in)) refuse_unknown_keys(sheet, students);
    return table;
}

std::optional<StudentTable> table_by_headers(const Sheet& sheet) {
    return lms_table(sheet, KeyMatcher({}));
}

std::string name_in(const Sheet& sheet, const StudentTable& table, const SheetRow& row) {
    const SheetRow& header = sheet.rows[table.header];
    if (const auto name = full_name_column(header)) return row.text(*name);
    const auto first = column_named(header, {"firstname"});
    const auto last = column_named(header, {"lastname", "surname"});
    if (first && last) return std::string(trim(row.text(*first) + " " + row.text(*last)));
    const auto student = column_named(header, {"student"});
    return student && student != table.key_column ? row.text(*student) : "";
}

std::string folded_header(std::string_view header) {
    std::string folded = to_lower(to_nfc(header));
    std::erase_if(folded, [](char c) { return is_space(c) || c == '_'; });
    return folded;
}

bool is_one_of(std::string_view header, HeaderNames names) {
    return std::ranges::find(names, folded_header(header)) != names.end();
}

std::optional<std::size_t> column_named(const SheetRow& header, HeaderNames names) {
    for (std::size_t column = 0; column < header.cells.size(); ++column)
        if (is_one_of(header.text(column), names)) return column;
    return std::nullopt;
}

bool is_key_header(std::string_view header) {
    return is_one_of(header, {"id",           "student",    "studentid", "studentnumber",
                              "studentno",    "idnumber",   "username",  "user",
                              "userid",       "login",      "loginid",   "netid",
                              "sisuserid",    "sisloginid", "github",    "githubusername",
                              "orgdefinedid", "sid",        "학번",      "아이디"});
}

bool is_email_header(std::string_view header) {
    return is_one_of(header, {"email", "e-mail", "emailaddress"});
}

bool is_identity_header(std::string_view header) {
    return is_key_header(header) || full_name_column({.cells = {std::string(header)}}) ||
           is_email_header(header) || is_one_of(header, {"firstname", "lastname", "surname"});
}

std::string column_id(std::string_view header, GradebookKind kind) {
    const bool canvas = kind == GradebookKind::canvas;
    if (canvas ? !header.ends_with(')') : kind != GradebookKind::blackboard) return {};
    if (canvas) header.remove_suffix(1);
    const std::size_t mark = header.rfind(canvas ? '(' : '|');
    if (mark == std::string_view::npos || !only_digits(header.substr(mark + 1))) return {};
    return std::string(header.substr(mark + 1));
}

std::vector<std::size_t> moodle_maximum_columns(const Sheet& sheet, std::size_t header) {
    std::vector<std::size_t> columns;
    // At least the time of grading follows the maximum.
    for (std::size_t column = 2; column + 1 < sheet.rows[header].cells.size(); ++column) {
        std::set<std::optional<double>> values;
        bool follows_grades = true;
        for (std::size_t row = header + 1; row < sheet.rows.size(); ++row) {
            if (sheet.rows[row].text(0).empty()) continue;
            values.insert(sheet_number(sheet.rows[row].text(column)));
            const std::string grade = sheet.rows[row].text(column - 1);
            follows_grades =
                follows_grades && (grade.empty() || grade == "-" || sheet_number(grade));
        }
        if (follows_grades && values.size() == 1 && *values.begin()) columns.push_back(column);
    }
    // Where everyone has the same grade, the grade passes for a maximum too.
    if (columns.size() == 2 && columns[0] + 1 == columns[1]) columns.erase(columns.begin());
    return columns;
}

std::string without_zero_fraction(const std::string& key) {
    const std::size_t mark = key.find_first_of(".,");
    // Three zeros may be a group of thousands.
    const bool zeros = mark != std::string::npos && key.size() - mark <= 3 &&
                       key.find_first_not_of('0', mark + 1) == std::string::npos;
    return zeros && only_digits(key.substr(0, mark)) ? key.substr(0, mark) : key;
}

std::string bare_key(const std::string& key) {
    return without_zero_fraction(key.substr(key.find_first_of("'#") == 0 ? 1 : 0));
}

}  // namespace grader::lms
