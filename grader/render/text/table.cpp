#include "render/text/table.hpp"

#include <csv.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/units.hpp"

namespace grader::render {
namespace {

std::string csv_cell(std::string_view text) {
    std::string cell = printable_line(text);
    if (trim(cell).find_first_of("=+-@") == 0 && !parse_number(cell)) cell.insert(0, "'");
    if (cell.find_first_of(",;\"") == std::string::npos) return cell;
    std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
    csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
    return quoted;
}

}  // namespace

std::string render_table(const std::vector<Row>& rows, const std::set<std::size_t>& right) {
    std::vector<std::size_t> widths;
    for (const Row& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], display_width(printable_line(row[i])));
    }
    std::string out;
    for (const Row& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            line += (right.contains(i) ? pad_left : pad_right)(printable_line(row[i]), widths[i]) +
                    "  ";
        }
        out += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return out;
}

std::string render_list(std::string_view heading, const std::vector<std::string>& lines) {
    std::string text = lines.empty() ? "" : "\n" + std::string(heading) + ":\n";
    for (const std::string& line : lines) text += "  " + printable_line(line) + "\n";
    return text;
}

std::string render_csv(const std::vector<Row>& rows) {
    std::string out;
    for (Row row : rows) {
        for (std::string& cell : row) cell = csv_cell(cell);
        out += join(row, ",") + "\n";
    }
    return out;
}

}  // namespace grader::render
