// Rows of text, for a terminal or a spreadsheet.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace grader::render {

using Row = std::vector<std::string>;

/// In aligned columns, made printable. Columns in `right` are flush right.
std::string render_table(const std::vector<Row>& rows, const std::set<std::size_t>& right = {});

/// After a blank line, "heading:" and then the lines, set in. Nothing if there are none.
std::string render_list(std::string_view heading, const std::vector<std::string>& lines);

/// As CSV. A cell that a spreadsheet would run as a formula gets a leading apostrophe.
std::string render_csv(const std::vector<Row>& rows);

}  // namespace grader::render
