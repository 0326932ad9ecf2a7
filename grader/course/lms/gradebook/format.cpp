#include "course/lms/gradebook/format.hpp"

namespace grader::lms {

bool GradebookFormat::is_special_row(const std::string& key, const std::string& /*name*/) const {
    return is_one_of(key, {"pointspossible", "average", "mean", "total", "평균", "합계"});
}

bool GradebookFormat::is_writable(const Sheet& sheet, const StudentTable& table,
                                  std::size_t column) const {
    return !header_parts(sheet.rows[table.header], column).id.empty();
}

std::optional<std::size_t> GradebookFormat::maximum_row(const Sheet& sheet,
                                                        const StudentTable& table,
                                                        std::size_t /*grades*/) const {
    for (std::size_t row = table.header + 1; row < sheet.rows.size(); ++row) {
        if (is_one_of(sheet.rows[row].text(0), {"pointspossible"})) return row;
    }
    return std::nullopt;
}

}  // namespace grader::lms
