#include "course/lms/gradebook/gradebook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/verbose.hpp"
#include "course/lms/gradebook/column.hpp"
#include "course/lms/gradebook/format.hpp"
#include "course/lms/gradebook/people.hpp"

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
    const UploadForm form = table.format->upload_form();
    sheet.quotes_all = form.quotes_all;
    if (form.wants_commas && sheet.delimiter != ';') sheet.delimiter = ',';
    if (sheet.encoding == "UTF-8") return;
    if (!form.reads_utf16 || !sheet.encoding.starts_with("UTF-16")) sheet.encoding = "UTF-8";
    sheet.has_bom = true;
}

/// Empties the students' rows but those `scored`, and takes out the grades of other assignments.
void keep_only_scores(Sheet& sheet, const StudentTable& table, std::size_t grades,
                      const std::set<std::size_t>& scored) {
    std::vector<std::ptrdiff_t> others;  // The last first.
    for (std::size_t column = sheet.rows[table.header].cells.size(); column-- > 0;) {
        if (column != grades && column != table.key_column &&
            table.format->is_imported(sheet, table, column))
            others.push_back(static_cast<std::ptrdiff_t>(column));
    }
    for (const StudentRow& student : table.students) {
        if (!scored.contains(student.row)) sheet.rows[student.row].cells.clear();
    }
    for (SheetRow& row : sheet.rows) {
        for (const std::ptrdiff_t column : others) {
            if (column < std::ssize(row.cells)) row.cells.erase(row.cells.begin() + column);
        }
    }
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

struct Gradebook::Contents {
    std::string exported;
    std::vector<std::string> handed_in;
    Sheet sheet;
    StudentTable table;
    GradeColumn column;
    Points max_score;
    std::set<std::size_t> locked_rows;
    std::vector<RosterEntry> roster;
    std::set<std::string> groups;        // As letters_of_name.
    std::vector<std::string> attention;  // Known before any grading.

    void read_students() {
        for (const StudentRow& student : table.students) {
            const RowDetails details =
                table.format->details_in(sheet.rows[table.header], sheet.rows[student.row],
                                         std::ranges::count(handed_in, student.student) > 0);
            roster.push_back(
                {student.student, student.name, details.submitted, details.due, details.group});
            if (!details.group.empty()) groups.insert(letters_of_name(details.group));
            for (const std::string& line : details.attention)
                attention.push_back(student.student + ": " + line);
        }
    }

    void note_what_to_check() {
        if (column.is_new)
            attention.push_back(
                fmt::format("The column '{}' was added to the gradebook.", column.header));
        if (!column.maximum_checked && table.format->is_lms_export())
            attention.push_back(fmt::format(
                "The gradebook gives no maximum for '{}'. Check that it is {} before you upload.",
                column.header, to_string(max_score)));
        for (const std::string& line : table.format->attention(sheet, table, column.index))
            attention.push_back(line);
    }

    /// Why the row's grade may not be set; empty if it may.
    std::string problem(std::size_t index, const StudentGrade& student_grade) const {
        const SheetRow& row = sheet.rows[index];
        const std::string old = row.text(column.index);
        if (!awaits_grade(old) && !sheet_number(old, column.decimal_mark))
            return fmt::format("the gradebook's '{}' stays. Clear that cell to replace it", old);
        if (locked_rows.contains(index)) return "the grade is locked or overridden in the LMS";
        // A team's work may be under the group's number, which may also be some participant's.
        if (student_grade.name != name_in(sheet, table, row) &&
            student_grade.name != student_grade.student &&
            groups.contains(letters_of_name(student_grade.name)))
            return "this is a team's work. Grade again, for its members to get it";
        return {};
    }

    /// What the student's cell is to hold, if we have a score that may be entered. `row` is theirs.
    std::optional<std::string> new_cell(const StudentGrade& student_grade,
                                        std::optional<std::size_t> row, CellHistory& history,
                                        FilledGradebook& filled) const {
        const std::string who = key_and_name(student_grade);
        const std::string old = row ? sheet.rows[*row].text(column.index) : "";
        const std::optional<double> earlier = sheet_number(old, column.decimal_mark);
        const auto written = [&](Points points) {
            return replace_all(to_string(points), ".", {&column.decimal_mark, 1});
        };
        if (!student_grade.score) {
            if (earlier && history.uploaded.empty())
                filled.attention.push_back(
                    fmt::format("{}: no new score, so the gradebook's {} stays.", who, old));
            return std::nullopt;
        }
        Points score = *student_grade.score;
        const std::string why =
            row ? problem(*row, student_grade) : "the gradebook has no such row";
        if (!why.empty()) {
            filled.attention.push_back(
                fmt::format("{}: the score {} was not entered: {}.", who, written(score), why));
            return std::nullopt;
        }
        if (score > max_score && table.format->upload_form().stops_at_maximum) {
            filled.attention.push_back(
                fmt::format("{}: the score {} was entered as {}, since the LMS skips a grade above "
                            "the maximum. "
                            "Give the rest in a grade item for extra credit.",
                            who, written(score), written(max_score)));
            score = max_score;
        }
        if (history.is_corrected && history.score == score) {
            filled.attention.push_back(fmt::format(
                "{}: the score {} was not entered: the LMS's {} is newer. Give that here too, or "
                "clear its cell in the export to replace it.",
                who, written(score), old));
            return std::nullopt;
        }
        history.is_corrected = false;
        history.score = score;
        if (earlier && std::abs(*earlier * 100 - static_cast<double>(score.hundredths)) < 1e-6)
            return sheet.rows[*row].cells[column.index];
        if (earlier)
            filled.replaced.push_back(fmt::format("{}: {} → {}", who, old, written(score)));
        return written(score);
    }
};

Gradebook::Gradebook(const fs::path& file, const std::string& encoding,
                     const std::optional<std::string>& column, const std::string& title,
                     Points max_score, const std::vector<std::string>& students)
    : contents_(std::make_unique<Contents>()) {
    Contents& book = *contents_;
    book.exported = read_export(file);
    book.sheet = parse_sheet(book.exported, file, encoding);
    log_choice(book.sheet.encoding_choice);
    book.table = find_student_table(book.sheet, students);
    book.column = find_grade_column(book.sheet, book.table, column, title, max_score);
    log_choice(fmt::format(
        "the gradebook knows students by its column {}, and gets the grades in its column {}, "
        "because {}.",
        book.sheet.rows[book.table.header].text(book.table.key_column), book.column.header,
        column               ? "--column names it"
        : book.column.is_new ? "none has the assignment's title yet"
                             : "that fits the assignment"));
    book.handed_in = students;
    book.read_students();
    book.max_score = max_score;
    book.locked_rows = book.table.format->locked_rows(book.sheet, book.table, book.column.index);
    book.note_what_to_check();
}

Gradebook::~Gradebook() = default;

const std::vector<RosterEntry>& Gradebook::roster() const {
    return contents_->roster;
}

const std::vector<std::string>& Gradebook::handed_in() const {
    return contents_->handed_in;
}

std::set<std::string> Gradebook::excused() const {
    const Contents& book = *contents_;
    std::set<std::string> students;
    for (const StudentRow& student : book.table.students) {
        const std::string cell = book.sheet.rows[student.row].text(book.column.index);
        if (is_one_of(cell, {"ex", "exc", "excused", "exempt", "exempted"}))
            students.insert(student.student);
    }
    return students;
}

const std::string& Gradebook::exported() const {
    return contents_->exported;
}

FilledGradebook Gradebook::fill(const std::vector<StudentGrade>& student_grades,
                                const std::vector<CellHistory>& history) const {
    const Contents& book = *contents_;
    Sheet sheet = book.sheet;
    FilledGradebook filled{.attention = book.attention};
    std::map<std::string, std::optional<std::size_t>> rows;
    std::map<std::string, CellHistory> cells;
    for (const CellHistory& cell : history) {
        if (cell.column == book.column.header) cells[cell.student] = cell;
    }
    for (const StudentRow& student : book.table.students) {
        rows[student.student] = student.row;
        if (book.column.is_new) sheet.rows[student.row].set(book.column.index, "");
        if (!book.table.format->is_lms_export()) continue;
        note_export(cells[student.student],
                    sheet_number(sheet.rows[student.row].text(book.column.index),
                                 book.column.decimal_mark));
        std::string& key = sheet.rows[student.row].cells.at(book.table.key_column);
        key = without_zero_fraction(std::string(trim(key)));
    }
    if (book.column.is_new)
        sheet.rows[book.table.header].set(book.column.index, inert_header(book.column.header));
    std::set<std::size_t> scored;
    std::set<std::string> with_score;
    for (const StudentGrade& student_grade : student_grades) {
        const std::optional<std::size_t> row = rows[student_grade.student];
        CellHistory& past = cells[student_grade.student];
        const std::optional<std::string> cell = book.new_cell(student_grade, row, past, filled);
        if (student_grade.score) with_score.insert(student_grade.student);
        if (!cell) continue;
        sheet.rows[*row].set(book.column.index, *cell);
        if (!book.table.format->is_lms_export() ||
            (past.score == past.exported && past.uploaded.empty()))
            continue;
        scored.insert(*row);
        if (std::ranges::count(past.uploaded, *past.score) == 0)
            past.uploaded.push_back(*past.score);
    }
    for (auto& [student, cell] : cells) {
        if (!cell.uploaded.empty() && !with_score.contains(student))
            filled.attention.push_back(
                fmt::format("{}: no score now, but an earlier upload.csv had {}. If you imported "
                            "that, correct it in the LMS.",
                            student, to_string(cell.score.value_or(cell.uploaded.back()))));
        cell.column = book.column.header;
        cell.student = student;
        if (cell.score) filled.history.push_back(std::move(cell));
    }
    if (book.table.format->is_lms_export()) {
        Sheet upload = sheet;
        keep_only_scores(upload, book.table, book.column.index, scored);
        restore_for_upload(upload, book.table);
        filled.upload = to_bytes(upload);
        restore_for_upload(sheet, book.table);
    }
    filled.bytes = to_bytes(sheet);
    return filled;
}

}  // namespace grader::lms
