#include "course/lms/systems/moodle/worksheet.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/time.hpp"

namespace grader::lms {
namespace {

// Only English headers and dates are read. `due` is the later of `Due date` and an extension.
RowDetails read_worksheet_row(const SheetRow& header, const SheetRow& row, bool handed_in) {
    RowDetails read;
    const auto cell = [&](std::string_view name) {
        const std::optional<std::size_t> column = column_named(header, {name});
        return column ? row.text(*column) : "";
    };
    const auto time_in = [&](const std::string& text, std::string_view key) {
        const std::optional<WallTime> time = parse_spelled_time(text);
        if (!time && !text.empty() && text != "-") {
            read.attention.push_back(
                fmt::format("the time '{}' on line {} of the worksheet could be misread, so it was "
                            "not used. Give it under `{}` in the assignment file.",
                            text, row.line, key));
        }
        return time;
    };
    read.submitted = time_in(cell("lastmodified(submission)"), "submitted");
    read.due = time_in(cell("duedate"), "extensions");

    // "Submitted for grading - Graded - Extension granted until: Friday, 9 October 2026, 11:59 PM"
    const std::string status = to_lower(cell("status"));
    constexpr std::string_view extension = "extension granted until:";
    if (const std::size_t start = status.find(extension); start != std::string::npos) {
        const std::string rest = cell("status").substr(start + extension.size());
        const std::string date(trim(rest.substr(0, rest.find(" - "))));
        read.due = std::max(read.due, time_in(date, "extensions"));
    }
    if (handed_in && status.starts_with("draft")) {
        read.attention.emplace_back(
            "the worksheet calls this work a draft, and it was graded all the same. If "
            "drafts do not count, give a score under `overrides` in the assignment file.");
    }
    return read;
}

// Moodle adds it only to the worksheet of an assignment that is handed in by teams.
std::optional<std::size_t> worksheet_group_column(const SheetRow& header) {
    return column_named(header, {"group", "gruppe", "groupe", "grupo", "gruppo", "groep", "grupp",
                                 "grupa", "ryhmä", "Группа", "모둠", "그룹", "グループ", "小组"});
}

// The 123 of "Participant 123", in any language; else empty.
std::string participant_number(const std::string& cell) {
    const std::size_t start = cell.find_first_of("0123456789");
    if (start == 0 || start == std::string::npos) return {};
    return std::ranges::all_of(cell.substr(start), is_digit) ? cell.substr(start) : "";
}

// Columns that hold one number for everyone, right after one of numbers and blanks. In any
// language, that is how a worksheet gives the maximum after the grade.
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

bool is_translated_worksheet(const Sheet& sheet, std::size_t header, const KeyTest& handed_in) {
    if (sheet.rows[header].filled_cells() < 5) return false;
    if (!participant_number(sheet.rows[header].text(0)).empty()) return false;
    bool has_student = false;
    for (std::size_t row = header + 1; row < sheet.rows.size(); ++row) {
        const std::string cell = sheet.rows[row].text(0);
        if (cell.empty()) continue;
        if (participant_number(cell).empty() || handed_in(cell)) return false;
        has_student = has_student || handed_in(participant_number(cell));
    }
    return has_student && !moodle_maximum_columns(sheet, header).empty();
}

/// The rows by what they say under `Grade can be changed`. In any language, that column is the last
/// of words after the maximum: a workflow's state may come before it, and a time comes after it.
std::map<std::string, std::set<std::size_t>> rows_by_changeability(const Sheet& sheet,
                                                                   const StudentTable& table,
                                                                   std::size_t grades) {
    const SheetRow& header = sheet.rows[table.header];
    std::optional<std::size_t> column = column_named(header, {"gradecanbechanged"});
    const auto holds_words = [&](std::size_t at) {
        return std::ranges::all_of(table.students, [&](const StudentRow& student) {
            const std::string cell = sheet.rows[student.row].text(at);
            return cell.size() > 1 && std::ranges::none_of(cell, is_digit);
        });
    };
    if (!column && !column_named(header, {"maximumgrade"}) && holds_words(grades + 2))
        column = grades + (holds_words(grades + 3) ? 3 : 2);
    std::map<std::string, std::set<std::size_t>> rows;
    if (!column) return rows;
    for (const StudentRow& student : table.students)
        rows[sheet.rows[student.row].text(*column)].insert(student.row);
    return rows;
}

bool means_no(const std::string& word) {
    // As they are compared: without capitals or accents.
    static const std::vector<std::string> words = words_of_name(
        "no nein non não nee nej nei nie ne nem nu ei ez hayır tidak không όχι нет не ні לא لا "
        "아니오 아니요 いいえ 否");
    return std::ranges::count(words, letters_of_name(word)) > 0;
}

class MoodleWorksheet final : public GradebookFormat {
public:
    std::optional<std::size_t> recognise(const Sheet& sheet, std::size_t header,
                                         const KeyTest& handed_in) const override {
        const SheetRow& row = sheet.rows[header];
        const std::optional<std::size_t> identifier = column_named(row, {"identifier"});
        if (identifier && column_named(row, {"maximumgrade", "lastmodified(grade)"}))
            return identifier;
        if (is_translated_worksheet(sheet, header, handed_in)) return 0;
        return std::nullopt;
    }

    // In any language, its rows start like "Participant 123", with one word for all.
    bool recognises_rows(const Sheet& sheet, std::size_t header) const override {
        std::set<std::string> words;
        for (std::size_t row = header + 1; row < sheet.rows.size(); ++row) {
            const std::string cell = sheet.rows[row].text(0);
            if (!cell.empty())
                words.insert(cell.substr(0, cell.size() - participant_number(cell).size()));
        }
        return words.size() == 1 && sheet.rows[header].filled_cells() >= 5 &&
               !moodle_maximum_columns(sheet, header).empty();
    }

    std::string key_in(const SheetRow& header, const SheetRow& row,
                       std::size_t key_column) const override {
        const bool is_identifier = key_column == column_named(header, {"identifier"}).value_or(0);
        return is_identifier ? participant_number(row.text(key_column)) : row.text(key_column);
    }

    void add_to_person(const Sheet& sheet, const StudentTable& table, const SheetRow& row,
                       Person& person) const override {
        person.participant = participant_number(row.text(table.key_column));
        if (person.participant.empty()) return;
        person.ids.push_back(person.participant);
        if (const auto group = worksheet_group_column(sheet.rows[table.header]))
            person.group = row.text(*group);
        const bool is_translated = table.format != this;
        if (is_translated && person.name.empty()) person.name = row.text(1);
    }

    RowDetails details_in(const SheetRow& header, const SheetRow& row,
                          bool handed_in) const override {
        RowDetails details = read_worksheet_row(header, row, handed_in);
        if (const auto group = worksheet_group_column(header)) details.group = row.text(*group);
        return details;
    }

    HeaderParts header_parts(const SheetRow& header, std::size_t column) const override {
        return {.name = header.text(column), .holds_points = !column_named(header, {"scale"})};
    }

    bool is_writable(const Sheet& sheet, const StudentTable& table,
                     std::size_t column) const override {
        if (const auto grade = column_named(sheet.rows[table.header], {"grade"}))
            return column == grade;
        return std::ranges::count(moodle_maximum_columns(sheet, table.header), column + 1) > 0;
    }

    // A worksheet is of one assignment.
    bool is_default_column(const std::string& /*name*/) const override { return true; }

    std::optional<std::size_t> maximum_column(const SheetRow& header,
                                              std::size_t grades) const override {
        return column_named(header, {"maximumgrade"}).value_or(grades + 1);
    }

    std::vector<std::size_t> decimal_mark_columns(std::size_t grades) const override {
        return {grades, grades + 1};
    }

    UploadForm upload_form() const override { return {.stops_at_maximum = true}; }

    std::set<std::size_t> locked_rows(const Sheet& sheet, const StudentTable& table,
                                      std::size_t grades) const override {
        for (const auto& [word, rows] : rows_by_changeability(sheet, table, grades)) {
            if (means_no(word)) return rows;
        }
        return {};
    }

    std::vector<std::string> attention(const Sheet& sheet, const StudentTable& table,
                                       std::size_t grades) const override {
        std::vector<std::string> lines;
        const auto answers = rows_by_changeability(sheet, table, grades);
        if (answers.size() == 2 && locked_rows(sheet, table, grades).empty()) {
            lines.push_back(printable_line(fmt::format(
                "Some grades are locked in Moodle, which will skip them. They are in the rows that "
                "say '{}' or in those that say '{}', whichever means no.",
                answers.begin()->first, answers.rbegin()->first)));
        }
        if (sheet.delimiter != ',')
            lines.emplace_back(
                "The worksheet is not separated by commas. Choose its separator "
                "in Moodle's upload form.");
        if (!column_named(sheet.rows[table.header], {"lastmodified(submission)"}))
            lines.emplace_back(
                "The worksheet has no column 'Last modified (submission)', so no times were read. "
                "If lateness counts, download it with Moodle set to English. Moodle cannot read "
                "translated dates either, so to replace earlier grades, tick the upload form's "
                "option "
                "to update records that were modified more recently.");
        return lines;
    }
};

}  // namespace

const GradebookFormat& moodle_worksheet() {
    static const MoodleWorksheet format;
    return format;
}

}  // namespace grader::lms
