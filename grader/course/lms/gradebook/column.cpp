#include "course/lms/gradebook/column.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "course/lms/gradebook/format.hpp"

namespace grader::lms {
namespace {

using ColumnList = std::vector<std::size_t>;

class ColumnChooser {
public:
    ColumnChooser(const Sheet& sheet, const StudentTable& table)
        : sheet_(sheet), table_(table), format_(*table.format), header_(sheet.rows[table.header]) {}

    GradeColumn choose(const std::optional<std::string>& column, const std::string& title) const {
        const bool plain = !format_.is_lms_export();
        const std::string& wanted = column ? *column : title;
        const ColumnList candidates = where([&](std::size_t at) { return may_hold_grades(at); });
        ColumnList found = named(wanted);
        if (!plain || !column)
            std::erase_if(found, [&](std::size_t at) { return !is_writable(at); });
        if (!column && found.empty()) {
            found = where([&](std::size_t at) {
                return is_writable(at) && format_.is_default_column(parts_of(at).name);
            });
        }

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
        ColumnList columns = format_.decimal_mark_columns(grades);
        for (const std::size_t at : where([&](std::size_t one) { return may_hold_grades(one); }))
            columns.push_back(at);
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
        const std::string shown = printable_line(column.header);
        if (!parts_of(column.index).holds_points)
            throw InputError(sheet_.at(table_.header),
                             fmt::format("the column '{}' does not hold points", shown),
                             "Set it to points in the LMS, and export again.");
        const auto [row, text] = stated_maximum(column.index);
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
        if (!exact.empty() && (!format_.is_lms_export() || is_writable(exact[0]))) return exact;
        return where([&](std::size_t at) {
            const HeaderParts parts = parts_of(at);
            return is_one_of(header_.text(at), {folded}) || is_one_of(parts.name, {folded}) ||
                   (!wanted.empty() && parts.id == wanted);
        });
    }

    HeaderParts parts_of(std::size_t at) const { return format_.header_parts(header_, at); }

    bool is_writable(std::size_t at) const {
        return at != table_.key_column && !is_identity_header(header_.text(at)) &&
               format_.is_writable(sheet_, table_, at);
    }

    bool may_hold_grades(std::size_t at) const {
        return is_writable(at) && format_.may_hold_grades(sheet_, table_, at);
    }

    /// The row that states it, and its text there.
    std::pair<std::size_t, std::string> stated_maximum(std::size_t at) const {
        const std::optional<std::size_t> beside = format_.maximum_column(header_, at);
        if (beside && !table_.students.empty())
            return {table_.students[0].row, sheet_.rows[table_.students[0].row].text(*beside)};
        if (const auto row = format_.maximum_row(sheet_, table_, at))
            return {*row, sheet_.rows[*row].text(at)};
        return {table_.header, parts_of(at).maximum};
    }

    [[noreturn]] void refuse(const std::string& cause, const ColumnList& candidates) const {
        std::vector<std::string> headers;
        for (const std::size_t at : candidates) headers.push_back(shell_quote(header_.text(at)));
        const bool plain = !format_.is_lms_export();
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
    const GradebookFormat& format_;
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
