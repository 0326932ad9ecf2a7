#include "course/lms/gradebook/student_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "base/verbose.hpp"
#include "course/lms/gradebook/format.hpp"
#include "course/lms/lms.hpp"
#include "course/lms/roster.hpp"

namespace grader::lms {
namespace {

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

std::optional<StudentTable> lms_table(const Sheet& sheet, const KeyMatcher& matcher) {
    const KeyTest handed_in = [&](const std::string& key) { return matcher.find(key).has_value(); };
    const std::vector<const GradebookFormat*> formats = gradebook_formats();
    for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
        for (const GradebookFormat* format : formats) {
            if (const auto key_column = format->recognise(sheet, row, handed_in))
                return StudentTable{format, row, *key_column};
        }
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
    return {plain().gradebook_format(), *header, *column};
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
        const SheetRow& header = sheet.rows[table.header];
        if (sheet.rows[row].text(table.key_column) == header.text(table.key_column)) continue;
        const std::string key = table.format->key_in(header, sheet.rows[row], table.key_column);
        if (key.empty()) continue;
        const std::string name = name_in(sheet, table, sheet.rows[row]);
        const std::optional<std::string> known = matcher.find(key);
        if (!known && table.format->is_special_row(key, name)) continue;
        refuse_overlong_row(sheet, table.header, row);
        const std::string student = known.value_or(without_zero_fraction(key));
        if (known && *known != key) {
            log_choice(
                fmt::format("the gradebook's row for {} is taken for {}, because the two ids "
                            "differ only in letter case or in what a spreadsheet does to ids.",
                            key, student));
        }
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

}  // namespace grader::lms
