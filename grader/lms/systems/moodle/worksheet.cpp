#include "lms/systems/moodle/worksheet.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/time.hpp"
#include "lms/gradebook/student_table.hpp"

namespace grader::lms {

WorksheetRow read_worksheet_row(const SheetRow& header, const SheetRow& row) {
    WorksheetRow read;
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
    read.is_draft = status.starts_with("draft");
    return read;
}

std::optional<std::size_t> worksheet_group_column(const SheetRow& header) {
    return column_named(header, {"group", "gruppe", "groupe", "grupo", "gruppo", "groep", "grupp",
                                 "grupa", "ryhmä", "Группа", "모둠", "그룹", "グループ", "小组"});
}

std::string participant_number(const std::string& cell) {
    const std::size_t start = cell.find_first_of("0123456789");
    if (start == 0 || start == std::string::npos) return {};
    return std::ranges::all_of(cell.substr(start), is_digit) ? cell.substr(start) : "";
}

}  // namespace grader::lms
