#include "course/lms/systems/moodle/worksheet.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/time.hpp"

namespace grader::lms {
namespace {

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

// Under translated headers, the rows start like "Participant 123", with one word for all.
std::optional<std::size_t> worksheet_key_column(const Sheet& sheet, std::size_t header,
                                                const KeyTest& handed_in) {
    const SheetRow& headers = sheet.rows[header];
    const std::optional<std::size_t> identifier = column_named(headers, {"identifier"});
    if (identifier && column_named(headers, {"maximumgrade", "lastmodified(grade)"}))
        return identifier;
    if (headers.filled_cells() < 5 || !participant_number(headers.text(0)).empty())
        return std::nullopt;
    bool has_student = false;
    std::set<std::string> words;
    for (std::size_t row = header + 1; row < sheet.rows.size(); ++row) {
        const std::string cell = sheet.rows[row].text(0);
        if (cell.empty()) continue;
        // A roster's own ids may look like that too, as s2026001 does.
        if (participant_number(cell).empty() || (handed_in && handed_in(cell))) return std::nullopt;
        words.insert(cell.substr(0, cell.size() - participant_number(cell).size()));
        has_student = has_student || !handed_in || handed_in(participant_number(cell));
    }
    if (!has_student || words.size() > 1 || moodle_maximum_columns(sheet, header).empty())
        return std::nullopt;
    return 0;
}

// A worksheet is of one assignment.
Column describe_worksheet_column(const StudentTable& table, std::size_t at) {
    const SheetRow& header = table.headers();
    Column column{.name = header.text(at),
                  .holds_points = !column_named(header, {"scale"}),
                  .is_default = true};
    const std::optional<std::size_t> grade = column_named(header, {"grade"});
    column.is_writable =
        grade ? at == grade
              : std::ranges::count(moodle_maximum_columns(table.sheet, table.header), at + 1) > 0;
    if (table.students.empty()) return column;
    column.maximum =
        table.cell(table.students[0], column_named(header, {"maximumgrade"}).value_or(at + 1));
    column.maximum_row = table.students[0].row;
    return column;
}

std::string worksheet_key(const StudentTable& table, const SheetRow& row) {
    const std::string cell = row.text(table.key_column);
    const bool is_identifier =
        table.key_column == column_named(table.headers(), {"identifier"}).value_or(0);
    return is_identifier ? participant_number(cell) : cell;
}

void add_participant(const StudentTable& table, const SheetRow& row, Person& person) {
    person.participant = participant_number(row.text(table.key_column));
    if (person.participant.empty()) return;
    person.ids.push_back(person.participant);
    if (const auto group = worksheet_group_column(table.headers())) person.group = row.text(*group);
    const bool is_translated =
        !column_named(table.headers(), {"maximumgrade", "lastmodified(grade)"});
    if (is_translated && person.name.empty()) person.name = row.text(1);
}

// Only English headers and dates are read. `due` is the later of `Due date` and an extension.
void read_worksheet_times(const StudentTable& table, RosterEntry& student,
                          std::vector<std::string>& attention) {
    const auto cell = [&](std::string_view name) {
        const std::optional<std::size_t> column = column_named(table.headers(), {name});
        return column ? table.cell(student, *column) : "";
    };
    const auto time_in = [&](const std::string& text, std::string_view key) {
        const std::optional<WallTime> time = parse_spelled_time(text);
        if (!time && !text.empty() && text != "-") {
            attention.push_back(
                fmt::format("{}: the time '{}' on line {} of the worksheet could be misread, so it "
                            "was not used. Give it under `{}` in the assignment file.",
                            student.student, text, table.sheet.rows[student.row].line, key));
        }
        return time;
    };
    student.submitted = time_in(cell("lastmodified(submission)"), "submitted");
    student.due = time_in(cell("duedate"), "extensions");

    // "Submitted for grading - Graded - Extension granted until: Friday, 9 October 2026, 11:59 PM"
    const std::string status = to_lower(cell("status"));
    constexpr std::string_view extension = "extension granted until:";
    if (const std::size_t start = status.find(extension); start != std::string::npos) {
        const std::string rest = cell("status").substr(start + extension.size());
        const std::string date(trim(rest.substr(0, rest.find(" - "))));
        student.due = std::max(student.due, time_in(date, "extensions"));
    }
    if (student.handed_in && status.starts_with("draft")) {
        attention.push_back(
            student.student +
            ": the worksheet calls this work a draft, and it was graded all the same. If "
            "drafts do not count, give a score under `overrides` in the assignment file.");
    }
}

/// `Grade can be changed`. In any language, it is the last column of words after the maximum: a
/// workflow's state may come before it, and a time comes after it.
std::optional<std::size_t> changeability_column(const StudentTable& table, std::size_t grades) {
    const std::optional<std::size_t> named = column_named(table.headers(), {"gradecanbechanged"});
    const auto holds_words = [&](std::size_t at) {
        return std::ranges::all_of(table.students, [&](const RosterEntry& student) {
            const std::string cell = table.cell(student, at);
            return cell.size() > 1 && std::ranges::none_of(cell, is_digit);
        });
    };
    if (named || column_named(table.headers(), {"maximumgrade"}) || !holds_words(grades + 2))
        return named;
    return grades + (holds_words(grades + 3) ? 3 : 2);
}

bool means_no(const std::string& word) {
    // As they are compared: without capitals or accents.
    static const std::vector<std::string> words = words_of_name(
        "no nein non não nee nej nei nie ne nem nu ei ez hayır tidak không όχι нет не ні לא لا "
        "아니오 아니요 いいえ 否");
    return std::ranges::count(words, letters_of_name(word)) > 0;
}

std::vector<std::string> add_worksheet_details(StudentTable& table, std::size_t grades) {
    std::vector<std::string> attention;
    const std::optional<std::size_t> group = worksheet_group_column(table.headers());
    const std::optional<std::size_t> changeable = changeability_column(table, grades);
    std::set<std::string> answers;
    for (RosterEntry& student : table.students) {
        const std::size_t lines = attention.size();
        read_worksheet_times(table, student, attention);
        student.needs_attention = attention.size() > lines;
        if (group) student.group = table.cell(student, *group);
        if (changeable)
            student.is_locked = means_no(*answers.insert(table.cell(student, *changeable)).first);
    }
    if (answers.size() == 2 && std::ranges::none_of(answers, means_no)) {
        attention.push_back(printable_line(fmt::format(
            "Some grades are locked in Moodle, which will skip them. They are in the rows that "
            "say '{}' or in those that say '{}', whichever means no.",
            *answers.begin(), *answers.rbegin())));
    }
    if (table.sheet.delimiter != ',')
        attention.emplace_back(
            "The worksheet is not separated by commas. Choose its separator in Moodle's upload "
            "form.");
    if (!column_named(table.headers(), {"lastmodified(submission)"}))
        attention.emplace_back(
            "The worksheet has no column 'Last modified (submission)', so no times were read. "
            "If lateness counts, download it with Moodle set to English. Moodle cannot read "
            "translated dates either, so to replace earlier grades, tick the upload form's "
            "option to update records that were modified more recently.");
    return attention;
}

}  // namespace

GradebookFormat moodle_worksheet() {
    return {.recognise = worksheet_key_column,
            .describe = describe_worksheet_column,
            .key_in = worksheet_key,
            .add_to_person = add_participant,
            .add_details = add_worksheet_details,
            .stops_at_maximum = true};
}

}  // namespace grader::lms
