#include "course/lms/gradebook/gradebook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/verbose.hpp"
#include "course/intake/collect/source_text.hpp"

namespace grader::lms {
namespace {

std::string read_export(const fs::path& file) {
    try {
        return read_file(file);
    } catch (const Fault& fault) {
        throw InputError({file.string()}, fault.what(), "Give --gradebook the exported CSV file.");
    }
}

// What an LMS writes where there is no grade yet. Any other word may be an excuse.
bool awaits_grade(const std::string& cell) {
    const std::string folded = folded_header(cell);
    return folded.empty() || folded == "-" || folded.starts_with("needsgrading") ||
           folded.starts_with("needsmarking") || folded.starts_with("inprogress");
}

// A header that we add must not be run as a formula.
std::string inert_header(const std::string& header) {
    return header.find_first_of("=+-@\t\r") == 0 ? "'" + header : header;
}

/// Undoes what a spreadsheet did to an export and an LMS would not accept.
void restore_for_upload(Sheet& sheet, const StudentTable& table) {
    const std::size_t width = sheet.rows[table.header].cells.size();
    sheet.rows.erase(sheet.rows.begin(),
                     sheet.rows.begin() + static_cast<std::ptrdiff_t>(table.header));
    std::erase_if(sheet.rows, [](const SheetRow& row) { return row.filled_cells() == 0; });
    for (SheetRow& row : sheet.rows)
        if (row.cells.size() < width) row.cells.resize(width);
    sheet.names_delimiter = false;
    const GradebookFormat& form = *table.format;
    sheet.quotes_all = form.quotes_all;
    if (form.wants_commas && sheet.delimiter != ';') sheet.delimiter = ',';
    if (sheet.encoding == "UTF-8") return;
    if (!form.reads_utf16 || !sheet.encoding.starts_with("UTF-16")) sheet.encoding = "UTF-8";
    sheet.has_bom = true;
}

/// `columns` are in rising order.
void remove_columns(Sheet& sheet, const std::vector<std::size_t>& columns) {
    for (SheetRow& row : sheet.rows) {
        for (std::size_t i = columns.size(); i-- > 0;) {
            if (columns[i] < row.cells.size())
                row.cells.erase(row.cells.begin() + static_cast<std::ptrdiff_t>(columns[i]));
        }
    }
}

/// Why the grade may not be set in this row, whose cell holds `old`; empty if it may.
std::string obstacle(const StudentGrade& grade, const RosterEntry* entry, const std::string& old) {
    if (entry == nullptr) return "the gradebook has no such row";
    if (!awaits_grade(old) && !sheet_number(old))
        return fmt::format("the gradebook's '{}' stays. Clear that cell to replace it", old);
    if (entry->is_locked) return "the grade is locked or overridden in the LMS";
    // Where there are groups, a number may be a group's or a participant's, so names must agree.
    if (!entry->group.empty() && !grade.name.empty() && grade.name != grade.student &&
        !contains(letters_of_name(grade.name), letters_of_name(entry->name)))
        return "its row is another student's, so it may be a team's. Grade again";
    return {};
}

/// A new value that is none of ours was entered in the LMS.
void note_export(CellHistory& cell, std::optional<double> value) {
    const auto exported = value ? std::optional(Points{std::llround(*value * 100)}) : std::nullopt;
    if (exported == cell.exported) return;
    cell.is_corrected = exported && cell.score && exported != cell.score &&
                        std::ranges::count(cell.uploaded, *exported) == 0;
    cell.exported = exported;
    cell.uploaded.clear();
}

}  // namespace

Roster read_roster(const fs::path& file, const std::string& encoding) {
    return roster_in(parse_sheet(read_export(file), file, encoding));
}

Gradebook::Gradebook(const fs::path& file, const std::string& encoding,
                     const std::optional<std::string>& column, const std::string& title,
                     Points max_score, const std::vector<std::string>& students)
    : exported_(read_export(file)),
      handed_in_(students),
      max_score_(max_score),
      table_(find_student_table(parse_sheet(exported_, file, encoding), students)),
      column_(find_grade_column(table_, column, title, max_score)) {
    if (is_verbose())
        log_choice(intake::describe_encoding_choice(file, decode(exported_, encoding), encoding));
    log_choice(fmt::format(
        "the gradebook knows students by its column {}, and gets the grades in its column {}, "
        "because {}.",
        table_.headers().text(table_.key_column), column_.header,
        column           ? "--column names it"
        : column_.is_new ? "none has the assignment's title yet"
                         : "that fits the assignment"));
    if (table_.format->add_details != nullptr)
        attention_ = table_.format->add_details(table_, column_.index);
    if (column_.is_new)
        attention_.push_back(
            fmt::format("The column '{}' was added to the gradebook.", column_.header));
    if (!column_.has_maximum && table_.format->is_export)
        attention_.push_back(fmt::format(
            "The gradebook gives no maximum for '{}'. Check that it is {} before you upload.",
            column_.header, to_string(max_score)));
}

std::set<std::string> Gradebook::excused() const {
    std::set<std::string> students;
    for (const RosterEntry& entry : roster()) {
        if (is_one_of(table_.cell(entry, column_.index),
                      {"ex", "exc", "excused", "exempt", "exempted"}))
            students.insert(entry.student);
    }
    return students;
}

std::optional<std::string> Gradebook::new_cell(const StudentGrade& grade, const RosterEntry* entry,
                                               CellHistory& history,
                                               FilledGradebook& filled) const {
    const std::string old = entry != nullptr ? table_.cell(*entry, column_.index) : "";
    const std::optional<double> earlier = sheet_number(old, column_.decimal_mark);
    const auto written = [&](Points points) {
        return replace_all(to_string(points), ".", {&column_.decimal_mark, 1});
    };
    const auto tell = [&](const std::string& what) {
        filled.attention.push_back(fmt::format("{}: {}.", key_and_name(grade), what));
        filled.attention_students.push_back(grade.student);
    };
    if (!grade.score) {
        if (earlier && history.uploaded.empty())
            tell("no new score, so the gradebook's " + old + " stays");
        return std::nullopt;
    }
    const Points score =
        table_.format->stops_at_maximum ? std::min(*grade.score, max_score_) : *grade.score;
    std::string why = obstacle(grade, entry, old);
    if (why.empty() && history.is_corrected && history.score == score)
        why = "the LMS's " + old +
              " is newer. Give that here too, or clear its cell in the export to replace it";
    if (!why.empty()) {
        tell(fmt::format("the score {} was not entered: {}", written(*grade.score), why));
        return std::nullopt;
    }
    if (score != grade.score) {
        tell(
            fmt::format("the score {} was entered as {}, since the LMS skips a grade above the "
                        "maximum. Give the rest in a grade item for extra credit",
                        written(*grade.score), written(score)));
    }
    history.is_corrected = false;
    history.score = score;
    if (!earlier) return written(score);
    if (std::abs(*earlier * 100 - static_cast<double>(score.hundredths)) < 1e-6)
        return table_.sheet.rows[entry->row].cells[column_.index];
    filled.replaced.push_back(fmt::format("{}: {} → {}", key_and_name(grade), old, written(score)));
    return written(score);
}

FilledGradebook Gradebook::fill(const std::vector<StudentGrade>& student_grades,
                                const std::vector<CellHistory>& history) const {
    const bool is_export = table_.format->is_export;
    Sheet sheet = table_.sheet;
    Sheet upload = sheet;  // It gets back only the rows in which the LMS may lack our score.
    FilledGradebook filled{.attention = attention_};
    std::map<std::string, const RosterEntry*> entries;
    std::map<std::string, CellHistory> cells;
    for (const CellHistory& cell : history) {
        if (cell.column == column_.header) cells[cell.student] = cell;
    }
    if (column_.is_new) sheet.rows[table_.header].set(column_.index, inert_header(column_.header));
    for (const RosterEntry& entry : roster()) {
        entries[entry.student] = &entry;
        if (entry.needs_attention) filled.attention_students.push_back(entry.student);
        upload.rows[entry.row] = {};
        if (column_.is_new) sheet.rows[entry.row].set(column_.index, "");
        if (!is_export) continue;
        note_export(cells[entry.student],
                    sheet_number(table_.cell(entry, column_.index), column_.decimal_mark));
        std::string& key = sheet.rows[entry.row].cells.at(table_.key_column);
        key = without_zero_fraction(std::string(trim(key)));
    }
    std::set<std::string> with_score;
    for (const StudentGrade& grade : student_grades) {
        const RosterEntry* entry = entries[grade.student];
        CellHistory& past = cells[grade.student];
        const std::optional<std::string> cell = new_cell(grade, entry, past, filled);
        if (grade.score) with_score.insert(grade.student);
        if (!cell) continue;
        sheet.rows[entry->row].set(column_.index, *cell);
        if (!is_export || (past.score == past.exported && past.uploaded.empty())) continue;
        upload.rows[entry->row] = sheet.rows[entry->row];
        if (std::ranges::count(past.uploaded, *past.score) == 0)
            past.uploaded.push_back(*past.score);
    }
    for (auto& [student, cell] : cells) {
        if (!cell.uploaded.empty() && !with_score.contains(student))
            filled.attention.push_back(
                fmt::format("{}: no score now, but an earlier upload.csv had {}. If you imported "
                            "that, correct it in the LMS.",
                            student, to_string(cell.score.value_or(cell.uploaded.back()))));
        cell.column = column_.header;
        cell.student = student;
        if (cell.score) filled.history.push_back(std::move(cell));
    }
    if (is_export) {
        remove_columns(upload, column_.other_grades);
        restore_for_upload(upload, table_);
        filled.upload = to_bytes(upload);
        restore_for_upload(sheet, table_);
    }
    filled.bytes = to_bytes(sheet);
    return filled;
}

}  // namespace grader::lms
