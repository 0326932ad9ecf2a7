#include "course/lms/gradebook/student_table.hpp"

#include <fmt/format.h>

#include <span>

#include "base/text.hpp"
#include "base/verbose.hpp"
#include "course/lms/lms.hpp"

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

/// Gives the table a format and a key column, if some system knows that row as its header.
bool recognise_header(StudentTable& table, std::size_t row, const KeyTest& handed_in) {
    for (std::size_t i = all_systems().size(); i-- > 0;) {
        const std::optional<GradebookFormat>& format = all_systems()[i]->gradebook;
        const auto key_column =
            format ? format->recognise(table.sheet, row, handed_in) : std::nullopt;
        if (!key_column) continue;
        table.format = &*format;
        table.header = row;
        table.key_column = *key_column;
        return true;
    }
    return false;
}

/// Without its students. Unless a system knows a row, it is plain, and its header is still to find.
StudentTable table_of(Sheet sheet, const KeyTest& handed_in) {
    StudentTable table{std::move(sheet), &*plain().gradebook};
    for (std::size_t row = 0; row < table.sheet.rows.size(); ++row) {
        if (recognise_header(table, row, handed_in)) break;
    }
    return table;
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

/// Of a plain sheet, whose keys are in `column`.
std::size_t header_above_students(const Sheet& sheet, std::size_t column,
                                  const KeyMatcher& matcher) {
    std::optional<std::size_t> header;
    std::pair<bool, std::size_t> best_rank;
    std::size_t row = 0;
    for (; !matcher.find(sheet.rows[row].text(column)); ++row) {
        const std::string cell = sheet.rows[row].text(column);
        // A title above the header fills fewer cells.
        const std::pair rank{is_identity_header(cell), sheet.rows[row].filled_cells()};
        if (cell.empty() || sheet_number(cell) || rank <= best_rank) continue;
        header = row;
        best_rank = rank;
    }
    if (!header)
        throw InputError(sheet.at(row), "there is no header above the students",
                         "Add a first row that names the columns, such as: Student ID,Name,Grade");
    return *header;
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

/// Whether a row stands for no real student, as that of the averages does.
bool is_special_row(const GradebookFormat& format, const std::string& key,
                    const std::string& name) {
    return is_one_of(key, {"pointspossible", "average", "mean", "total", "평균", "합계"}) ||
           (format.has_test_student && is_one_of(name, {"student,test", "teststudent"}));
}

std::string key_in_row(const StudentTable& table, const SheetRow& row) {
    const auto key_in = table.format->key_in;
    return key_in != nullptr ? key_in(table, row) : row.text(table.key_column);
}

/// Returns whether any of them handed in.
bool read_students(StudentTable& table, const KeyMatcher& matcher) {
    const Sheet& sheet = table.sheet;
    refuse_rounded_keys(sheet, table.key_column);
    table.students.clear();
    std::map<std::string, int> lines;
    for (std::size_t row = table.header + 1; row < sheet.rows.size(); ++row) {
        if (sheet.rows[row].text(table.key_column) == table.headers().text(table.key_column))
            continue;
        const std::string key = key_in_row(table, sheet.rows[row]);
        const std::string name = table.name_in(sheet.rows[row]);
        const std::optional<std::string> known = matcher.find(key);
        if (key.empty() || (!known && is_special_row(*table.format, key, name))) continue;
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
        table.students.push_back(
            {.student = student, .name = name, .row = row, .handed_in = known.has_value()});
    }
    return std::ranges::any_of(table.students, &RosterEntry::handed_in);
}

// A title above the header names no identity, and fills fewer cells.
std::size_t likely_header_row(const Sheet& sheet) {
    std::size_t widest = 0;
    for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
        const SheetRow& cells = sheet.rows[row];
        if (cells.filled_cells() <= sheet.rows[widest].filled_cells() && row > 0) continue;
        widest = row;
        if (cells.filled_cells() > 1 && std::ranges::any_of(cells.cells, is_identity_header)) break;
        if (row + 1 < sheet.rows.size() && cells.filled_cells() > 2) break;
    }
    return widest;
}

bool tells_rows_apart(const StudentTable& table, std::size_t column) {
    std::set<std::string> seen{""};
    return std::ranges::all_of(
        std::span(table.sheet.rows).subspan(table.header + 1), [&](const SheetRow& row) {
            return row.filled_cells() == 0 || seen.insert(row.text(column)).second;
        });
}

/// The likeliest key first.
std::vector<std::size_t> id_columns(const StudentTable& table) {
    const SheetRow& header = table.headers();
    std::vector<std::size_t> columns;
    if (table.format->is_export) columns.push_back(table.key_column);
    for (const auto is_wanted : {&is_key_header, &is_email_header}) {
        for (std::size_t column = 0; column < header.cells.size(); ++column) {
            if (is_wanted(header.text(column))) columns.push_back(column);
        }
    }
    // Under a header in another language.
    for (std::size_t column = 0; column < header.cells.size() && columns.empty(); ++column) {
        if (!is_identity_header(header.text(column)) && tells_rows_apart(table, column))
            columns.push_back(column);
    }
    return columns;
}

/// The same as table_of, with a header, before any key is known.
StudentTable headed_table_of(Sheet sheet) {
    StudentTable table = table_of(std::move(sheet), [](const std::string&) { return false; });
    if (!table.format->is_export) {
        table.header = likely_header_row(table.sheet);
        recognise_header(table, table.header, {});
    }
    return table;
}

}  // namespace

StudentTable find_student_table(Sheet sheet, const std::vector<std::string>& students) {
    const KeyMatcher matcher(students);
    StudentTable table = table_of(
        std::move(sheet), [&](const std::string& key) { return matcher.find(key).has_value(); });
    const bool is_export = table.format->is_export;
    if (is_export && (read_students(table, matcher) || students.empty())) return table;

    // Work collected outside the LMS may be named by another of its columns, such as the login.
    const auto column = column_of_keys(table.sheet, is_export ? table.header + 1 : 0, matcher);
    if (!column || (is_export && !is_identity_header(table.headers().text(*column))))
        refuse_unknown_keys(table.sheet, students);
    table.key_column = *column;
    if (!is_export) table.header = header_above_students(table.sheet, *column, matcher);
    if (!read_students(table, matcher)) refuse_unknown_keys(table.sheet, students);
    return table;
}

StudentTable find_whole_class(Sheet sheet, const std::vector<std::string>& known) {
    const KeyMatcher matcher(known);
    StudentTable table = headed_table_of(std::move(sheet));
    const SheetRow& header = table.headers();
    std::vector<std::size_t> columns = id_columns(table);
    if (!table.format->is_export) {
        // Under any other header, the first student could be taken for it.
        std::erase_if(columns,
                      [&](std::size_t at) { return !is_identity_header(header.text(at)); });
        // Beside an ID, `Student` holds names.
        std::ranges::stable_sort(columns, {}, [&](std::size_t at) {
            return is_one_of(header.text(at), {"student"}) - is_one_of(header.text(at), {"id"});
        });
    }
    if (columns.empty()) {
        throw InputError(table.sheet.at(table.header), "no column identifies the students",
                         "Give a gradebook export, or a CSV whose first row is: id,name");
    }
    // The one with the most known keys, or else the first that is not empty.
    std::pair<std::size_t, bool> best_rank;
    std::size_t best = columns[0];
    for (const std::size_t column : columns) {
        table.key_column = column;
        std::pair<std::size_t, bool> rank;
        for (const SheetRow& row : std::span(table.sheet.rows).subspan(table.header + 1)) {
            const std::string key = key_in_row(table, row);
            if (matcher.find(key)) ++rank.first;
            rank.second = rank.second || !key.empty();
        }
        if (rank <= best_rank) continue;
        best_rank = rank;
        best = column;
    }
    table.key_column = best;
    read_students(table, matcher);
    return table;
}

Roster roster_in(Sheet sheet) {
    if (sheet.rows.empty()) return {};
    const StudentTable table = headed_table_of(std::move(sheet));
    const std::vector<std::size_t> columns = id_columns(table);
    std::vector<Person> people;
    std::vector<std::string> cells;
    for (std::size_t at = table.header + 1; at < table.sheet.rows.size(); ++at) {
        const SheetRow& row = table.sheet.rows[at];
        for (std::size_t column = 0; column < row.cells.size(); ++column)
            cells.push_back(bare_key(row.text(column)));
        Person person{.name = table.name_in(row), .row = at};
        if (table.format->add_to_person != nullptr) table.format->add_to_person(table, row, person);
        cells.insert(cells.end(), person.ids.begin(), person.ids.end());
        for (const std::size_t column : columns) person.ids.push_back(bare_key(row.text(column)));
        if (person.ids.empty() || person.ids[0].empty()) continue;
        person.key = person.ids[0];
        people.push_back(std::move(person));
    }
    return {std::move(people), cells};
}

std::size_t StudentTable::points_row() const {
    for (std::size_t row = header + 1; row < sheet.rows.size(); ++row) {
        if (is_one_of(sheet.rows[row].text(0), {"pointspossible"})) return row;
    }
    return 0;
}

std::string StudentTable::name_in(const SheetRow& row) const {
    if (const auto name = full_name_column(headers())) return row.text(*name);
    const auto first = column_named(headers(), {"firstname"});
    const auto last = column_named(headers(), {"lastname", "surname"});
    if (first && last) return std::string(trim(row.text(*first) + " " + row.text(*last)));
    const auto student = column_named(headers(), {"student"});
    return student && student != key_column ? row.text(*student) : "";
}

}  // namespace grader::lms
