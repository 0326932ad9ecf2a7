#include "course/lms/gradebook/column.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"

namespace grader::lms {
namespace {

using ColumnList = std::vector<std::size_t>;

class ColumnChooser {
public:
    explicit ColumnChooser(const StudentTable& table) : table_(table), header_(table.headers()) {
        const std::size_t points = table.points_row();
        for (std::size_t at = 0; at < header_.cells.size(); ++at) {
            Column& column = columns_.emplace_back(table.format->describe(table, at));
            if (at == table.key_column || is_identity_header(header_.text(at)))
                column.is_writable = false;
            if (column.maximum_row == 0 && points != 0) {
                column.maximum = table.sheet.rows[points].text(at);
                column.maximum_row = points;
            }
            if (column.is_writable && column.may_hold_grades) candidates_.push_back(at);
        }
    }

    GradeColumn choose(const std::optional<std::string>& given, const std::string& title,
                       Points max_score) const {
        const std::string& wanted = given ? *given : title;
        ColumnList found = named(wanted);
        if (is_export() || !given)
            std::erase_if(found, [&](std::size_t at) { return !columns_[at].is_writable; });
        if (!given && found.empty())
            found = where([&](std::size_t at) {
                return columns_[at].is_writable && columns_[at].is_default;
            });
        if (found.empty() && !is_export() && (given || candidates_.empty()))
            return {.index = columns_.size(),
                    .header = wanted,
                    .is_new = true,
                    .decimal_mark = decimal_mark(candidates_)};

        const std::string shown = printable_line(wanted);
        if (found.size() > 1) refuse(fmt::format("several columns could be '{}'", shown), found);
        if (found.empty() || !columns_[found[0]].is_writable) {
            refuse(named(wanted).empty() ? fmt::format("no column is named '{}'", shown)
                                         : fmt::format("the column '{}' is read-only", shown),
                   candidates_);
        }
        const std::size_t index = found[0];
        found.insert(found.end(), candidates_.begin(), candidates_.end());
        GradeColumn chosen{
            .index = index, .header = header_.text(index), .decimal_mark = decimal_mark(found)};
        chosen.has_maximum = check_maximum(chosen, max_score);
        chosen.other_grades = where([&](std::size_t at) {
            return at != index && (columns_[at].is_writable || columns_[at].is_imported);
        });
        return chosen;
    }

private:
    bool is_export() const { return table_.format->is_export; }

    ColumnList where(const std::function<bool(std::size_t)>& test) const {
        ColumnList found;
        for (std::size_t at = 0; at < columns_.size(); ++at)
            if (test(at)) found.push_back(at);
        return found;
    }

    /// By the whole header, or else by its name or its id alone.
    ColumnList named(const std::string& wanted) const {
        const std::string folded = folded_header(wanted);
        ColumnList exact = where([&](std::size_t at) { return header_.text(at) == wanted; });
        if (!exact.empty() && (!is_export() || columns_[exact[0]].is_writable)) return exact;
        return where([&](std::size_t at) {
            return is_one_of(header_.text(at), {folded}) ||
                   is_one_of(columns_[at].name, {folded}) ||
                   (!wanted.empty() && columns_[at].id == wanted);
        });
    }

    /// The mark in the first fraction of these columns or their maximums.
    char decimal_mark(const ColumnList& columns) const {
        std::vector<std::string> cells;
        for (const std::size_t at : columns) {
            for (std::size_t row = table_.header + 1; row < table_.sheet.rows.size(); ++row)
                cells.push_back(table_.sheet.rows[row].text(at));
            if (columns_[at].maximum_row != 0) cells.push_back(columns_[at].maximum);
            for (const std::string& cell : std::exchange(cells, {})) {
                const std::size_t mark = cell.find_last_of(".,");
                if (mark != std::string::npos && cell.size() - mark != 4 && sheet_number(cell))
                    return cell[mark];
            }
        }
        return table_.sheet.delimiter == ';' ? ',' : '.';
    }

    /// False if the sheet states no maximum.
    bool check_maximum(const GradeColumn& chosen, Points ours) const {
        const Column& column = columns_[chosen.index];
        const std::string shown = printable_line(chosen.header);
        if (!column.holds_points)
            throw InputError(table_.sheet.at(table_.header),
                             fmt::format("the column '{}' does not hold points", shown),
                             "Set it to points in the LMS, and export again.");
        const std::optional<double> theirs = sheet_number(column.maximum, chosen.decimal_mark);
        if (!theirs) return false;
        if (std::abs(*theirs * 100 - static_cast<double>(ours.hundredths)) < 0.5) return true;
        throw InputError(
            table_.sheet.at(std::max(column.maximum_row, table_.header)),
            fmt::format("the column '{}' is out of {}, but the assignment is out of {}", shown,
                        *theirs, to_string(ours)),
            fmt::format("Make the `points` in an assignment file add up to {}, or set "
                        "the column's maximum to {} and export again.",
                        *theirs, to_string(ours)));
    }

    [[noreturn]] void refuse(const std::string& cause, const ColumnList& offered) const {
        std::vector<std::string> headers;
        for (const std::size_t at : offered) headers.push_back(shell_quote(header_.text(at)));
        std::string remedy = is_export() ? "Create the assignment in the LMS, and export again."
                                         : "Name a new column with --column.";
        if (!headers.empty())
            remedy = fmt::format("Choose one with --column: {}.{}", join(headers, ", "),
                                 is_export() ? "" : " A new name adds a column.");
        if (headers.size() > 1 && headers.front() == headers.back())
            remedy = fmt::format("Rename all but one {}, and choose with --column.", headers[0]);
        throw InputError(table_.sheet.at(table_.header), cause, remedy);
    }

    const StudentTable& table_;
    const SheetRow& header_;
    std::vector<Column> columns_;
    ColumnList candidates_;  // Those to offer.
};

}  // namespace

GradeColumn find_grade_column(const StudentTable& table, const std::optional<std::string>& column,
                              const std::string& title, Points max_score) {
    return ColumnChooser(table).choose(column, title, max_score);
}

}  // namespace grader::lms
