#include "course/lms/gradebook/people.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "course/lms/gradebook/format.hpp"
#include "course/lms/lms.hpp"

namespace grader::lms {
namespace {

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

bool tells_rows_apart(const Sheet& sheet, std::size_t header, std::size_t column) {
    std::set<std::string> seen{""};
    for (std::size_t row = header + 1; row < sheet.rows.size(); ++row) {
        if (sheet.rows[row].filled_cells() > 0 && !seen.insert(sheet.rows[row].text(column)).second)
            return false;
    }
    return true;
}

/// The likeliest key first.
std::vector<std::size_t> id_columns(const Sheet& sheet, const StudentTable& table) {
    const SheetRow& header = sheet.rows[table.header];
    std::vector<std::size_t> columns;
    if (table.format->is_lms_export()) columns.push_back(table.key_column);
    for (const auto is_wanted : {&is_key_header, &is_email_header}) {
        for (std::size_t column = 0; column < header.cells.size(); ++column) {
            if (is_wanted(header.text(column))) columns.push_back(column);
        }
    }
    // Under a header in another language.
    for (std::size_t column = 0; column < header.cells.size() && columns.empty(); ++column) {
        if (!is_identity_header(header.text(column)) &&
            tells_rows_apart(sheet, table.header, column))
            columns.push_back(column);
    }
    return columns;
}

/// The table's own or, under headers in another language, the one whose rows these are.
const GradebookFormat& format_of_rows(const Sheet& sheet, const StudentTable& table) {
    if (table.format->is_lms_export()) return *table.format;
    for (const GradebookFormat* format : gradebook_formats()) {
        if (format->recognises_rows(sheet, table.header)) return *format;
    }
    return *table.format;
}

}  // namespace

Roster roster_in(const Sheet& sheet) {
    if (sheet.rows.empty()) return {};
    const StudentTable table = table_by_headers(sheet).value_or(
        StudentTable{plain().gradebook_format(), likely_header_row(sheet)});
    const GradebookFormat& format = format_of_rows(sheet, table);
    const std::vector<std::size_t> columns = id_columns(sheet, table);

    std::vector<Person> people;
    std::vector<std::string> cells;
    for (std::size_t index = table.header + 1; index < sheet.rows.size(); ++index) {
        const SheetRow& row = sheet.rows[index];
        for (std::size_t column = 0; column < row.cells.size(); ++column)
            cells.push_back(bare_key(row.text(column)));
        Person person{.name = name_in(sheet, table, row)};
        format.add_to_person(sheet, table, row, person);
        cells.insert(cells.end(), person.ids.begin(), person.ids.end());
        for (const std::size_t column : columns) person.ids.push_back(bare_key(row.text(column)));
        if (person.ids.empty() || person.ids[0].empty()) continue;
        person.key = person.ids[0];
        people.push_back(std::move(person));
    }
    return {std::move(people), cells};
}

}  // namespace grader::lms
