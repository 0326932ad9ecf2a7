// Choosing the assignment's column, and checking that our scores belong in it.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "lms/gradebook/student_table.hpp"

namespace grader::lms {
namespace {

using ColumnList = std::vector<std::size_t>;

/// A header such as "HW 1 [Total Pts: 100 Score] |12" or "HW 1 (20 pts)", taken apart.
struct HeaderParts {
    std::string name;
    std::string maximum;
    std::string unit;  // What follows the maximum, folded.
};

// "HW 1 Points Grade <Numeric MaxPoints:100 Weight:10>". Other columns have no name.
HeaderParts brightspace_header_parts(const std::string& header) {
    constexpr std::string_view maximum = "maxpoints:";
    const std::string lower = to_lower(header);
    const std::size_t end = lower.rfind(" points grade");
    if (end == std::string::npos) return {};
    HeaderParts parts{header.substr(0, end)};
    if (const std::size_t at = lower.find(maximum, end); at != std::string::npos) {
        const std::string rest = lower.substr(at + maximum.size());
        parts.maximum = rest.substr(0, rest.find_first_of(" >"));
    }
    if (lower.find("<passfail", end) != std::string::npos) parts.unit = "complete/incomplete";
    return parts;
}

HeaderParts header_parts(const std::string& header, GradebookKind kind) {
    if (kind == GradebookKind::brightspace) return brightspace_header_parts(header);
    if (kind == GradebookKind::moodle) return {header};
    if (kind == GradebookKind::canvas) return {header.substr(0, header.rfind('('))};
    const bool plain = kind == GradebookKind::plain;
    std::size_t open = header.find_last_of(plain ? "([" : "[");
    if (plain && open == std::string::npos) open = header.rfind(" /");
    if (open == std::string::npos) return {plain ? header : header.substr(0, header.rfind('|'))};
    const std::string note = header.substr(open + 1, header.find_first_of(")]", open) - open - 1);
    const std::size_t start = std::min(note.find_first_of("0123456789"), note.size());
    const std::size_t end = std::min(note.find_first_not_of("0123456789.,", start), note.size());
    HeaderParts parts{header.substr(0, open), note.substr(start, end - start),
                      folded_header(note.substr(end))};
    const bool states_maximum =
        !parts.maximum.empty() &&
        is_one_of(note.substr(0, start), {"", "/", "max", "max.", "max:", "outof"}) &&
        is_one_of(parts.unit, {"", "pt", "pts", "points", "marks", "점"});
    return plain && !states_maximum ? HeaderParts{header} : parts;
}

class ColumnChooser {
public:
    ColumnChooser(const Sheet& sheet, const StudentTable& table)
        : sheet_(sheet), table_(table), header_(sheet.rows[table.header]) {}

    GradeColumn choose(const std::optional<std::string>& column, const std::string& title) const {
        const bool plain = table_.kind == GradebookKind::plain;
        const std::string& wanted = column ? *column : title;
        const ColumnList candidates = where([&](std::size_t at) { return may_hold_grades(at); });
        ColumnList found = named(wanted);
        if (!plain || !column)
            std::erase_if(found, [&](std::size_t at) { return !is_writable(at); });
        if (!column && found.empty() && table_.kind == GradebookKind::moodle) found = candidates;
        if (!column && found.empty() && plain)
            found = where([&](std::size_t at) { return is_writable(at) && is_called_grade(at); });

        if (found.size() == 1 && is_writable(found[0])) return {found[0], header_.text(found[0])};
        if (found.empty() && plain && (column || candidates.empty()))
            return {.index = header_.cells.size(), .header = wanted, .is_new = true};
        const std::string shown = printable_line(wanted);
        if (found.size() > 1) refuse(fmt::format("several columns could be '{}'", shown), found);
        if (!named(wanted).empty())
            refuse(fmt::format("the column '{}' is read-only", shown), candidates);
        refuse(fmt::format("no column is named '{}'", shown), candidates);
    }

    /// The mark in the first fraction, looking at the grades and their maximum before the rest.
    char decimal_mark(std::size_t grades) const {
        ColumnList columns =
            where([&](std::size_t at) { return at != table_.key_column && may_hold_grades(at); });
        if (table_.kind == GradebookKind::moodle) columns.insert(columns.begin(), grades + 1);
        columns.insert(columns.begin(), grades);
        for (const std::size_t column : columns) {
            for (std::size_t row = table_.header + 1; row < sheet_.rows.size(); ++row) {
                const std::string cell = sheet_.rows[row].text(column);
                const std::size_t mark = cell.find_last_of(".,");
                if (mark != std::string::npos && cell.size() - mark != 4 && sheet_number(cell))
                    return cell[mark];
            }
        }
        return sheet_.delimiter == ';' ? ',' : '.';
    }

    /// False if the sheet states no maximum.
    bool check_maximum(const GradeColumn& column, Points ours) const {
        const HeaderParts parts = header_parts(column.header, table_.kind);
        const std::string shown = printable_line(column.header);
        const bool moodle_scale =
            table_.kind == GradebookKind::moodle && column_named(header_, {"scale"});
        if (moodle_scale ||
            is_one_of(parts.unit, {"percentage", "letter", "text", "complete/incomplete"}))
            throw InputError(sheet_.at(table_.header),
                             fmt::format("the column '{}' does not hold points", shown),
                             "Set it to points in the LMS, and export again.");
        const auto [row, text] = stated_maximum(column.index, parts);
        const std::optional<double> theirs = sheet_number(text, column.decimal_mark);
        if (!theirs) return false;
        if (std::abs(*theirs * 100 - static_cast<double>(ours.hundredths)) < 0.5) return true;
        throw InputError(
            sheet_.at(row),
            fmt::format("the column '{}' is out of {}, but the assignment is out of {}", shown,
                        *theirs, to_string(ours)),
            fmt::format("Make the `points` in an assignment file add up to {}, or set "
                        "the column's maximum to {} and export again.",
                        *theirs, to_string(ours)));
    }

private:
    template <class Test>
    ColumnList where(Test test) const {
        ColumnList columns;
        for (std::size_t at = 0; at < header_.cells.size(); ++at)
            if (test(at)) columns.push_back(at);
        return columns;
    }

    /// By the whole header, or else by its name or its id alone.
    ColumnList named(const std::string& wanted) const {
        const std::string folded = folded_header(wanted);
        ColumnList exact = where([&](std::size_t at) { return header_.text(at) == wanted; });
        if (!exact.empty() && (table_.kind == GradebookKind::plain || is_writable(exact[0])))
            return exact;
        return where([&](std::size_t at) {
            const std::string header = header_.text(at);
            return is_one_of(header, {folded}) ||
                   is_one_of(header_parts(header, table_.kind).name, {folded}) ||
                   (!wanted.empty() && column_id(header, table_.kind) == wanted);
        });
    }

    bool is_called_grade(std::size_t at) const {
        return is_one_of(header_parts(header_.text(at), table_.kind).name,
                         {"grade", "score", "points", "mark", "marks", "점수", "성적"});
    }

    bool is_writable(std::size_t at) const {
        const std::string header = header_.text(at);
        if (at == table_.key_column || is_identity_header(header)) return false;
        if (table_.kind == GradebookKind::plain) return true;
        if (table_.kind == GradebookKind::moodle) {
            if (const auto grade = column_named(header_, {"grade"})) return at == grade;
            return std::ranges::count(moodle_maximum_columns(sheet_, table_.header), at + 1) > 0;
        }
        if (table_.kind == GradebookKind::brightspace)
            return !brightspace_header_parts(header).name.empty();
        if (column_id(header, table_.kind).empty()) return false;
        const std::optional<std::size_t> points = points_row(at);
        // Blackboard's calculated totals are "up to" a maximum.
        return !contains(folded_header(header), "pts:upto") &&
               !(points && is_one_of(sheet_.rows[*points].text(at), {"(readonly)"}));
    }

    bool may_hold_grades(std::size_t at) const {
        if (!is_writable(at)) return false;
        if (table_.kind != GradebookKind::plain) return true;
        if (is_one_of(header_.text(at), {"", "#", "no", "no.", "section", "group", "class", "year",
                                         "phone", "번호", "분반", "학년"}))
            return false;
        return std::ranges::any_of(table_.students, [&](const StudentRow& student) {
            const std::string cell = sheet_.rows[student.row].text(at);
            return cell.empty() || cell == "-" || sheet_number(cell).has_value();
        });
    }

    /// The Points Possible row. Canvas may translate its label, but it has no ID.
    std::optional<std::size_t> points_row(std::size_t at) const {
        std::optional<std::size_t> unlabelled;
        for (std::size_t row = table_.header + 1; row < sheet_.rows.size(); ++row) {
            const SheetRow& cells = sheet_.rows[row];
            if (is_one_of(cells.text(0), {"pointspossible"})) return row;
            if (table_.kind == GradebookKind::canvas && !table_.students.empty() &&
                row < table_.students[0].row && sheet_number(cells.text(at)) &&
                cells.text(column_named(header_, {"id"}).value_or(0)).empty())
                unlabelled = row;
        }
        return unlabelled;
    }

    std::pair<std::size_t, std::string> stated_maximum(std::size_t at,
                                                       const HeaderParts& parts) const {
        std::optional<std::size_t> beside;
        if (table_.kind == GradebookKind::moodle)
            beside = column_named(header_, {"maximumgrade"}).value_or(at + 1);
        if (table_.kind == GradebookKind::plain &&
            is_one_of(header_.text(at + 1), {"max", "maximum", "maxscore", "maxpoints", "outof"}))
            beside = at + 1;
        if (beside && !table_.students.empty())
            return {table_.students[0].row, sheet_.rows[table_.students[0].row].text(*beside)};
        if (const auto row = points_row(at)) return {*row, sheet_.rows[*row].text(at)};
        return {table_.header, parts.maximum};
    }

    [[noreturn]] void refuse(const std::string& cause, const ColumnList& candidates) const {
        std::vector<std::string> headers;
        for (const std::size_t at : candidates) headers.push_back(shell_quote(header_.text(at)));
        const bool plain = table_.kind == GradebookKind::plain;
        std::string remedy = plain ? "Name a new column with --column."
                                   : "Create the assignment in the LMS, and export again.";
        if (!headers.empty())
            remedy = fmt::format("Choose one with --column: {}.{}", join(headers, ", "),
                                 plain ? " A new name adds a column." : "");
        if (headers.size() > 1 && headers.front() == headers.back())
            remedy = fmt::format("Rename all but one {}, and choose with --column.", headers[0]);
        throw InputError(sheet_.at(table_.header), cause, remedy);
    }

    const Sheet& sheet_;
    const StudentTable& table_;
    const SheetRow& header_;
};

}  // namespace

GradeColumn find_grade_column(const Sheet& sheet, const StudentTable& table,
                              const std::optional<std::string>& column, const std::string& title,
                              Points max_score) {
    const ColumnChooser chooser(sheet, table);
    GradeColumn chosen = chooser.choose(column, title);
    chosen.decimal_mark = chooser.decimal_mark(chosen.index);
    chosen.maximum_checked = chosen.is_new || chooser.check_maximum(chosen, max_score);
    return chosen;
}

}  // namespace grader::lms
