// Telling a comment from text that YAML took for one, as in `expected: Case #1: 3`.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace grader::spec::yaml {

// Each takes the whole document and a value in it, and gives the offset of a `#` that more likely
// belongs to the value than starts a comment. `indent` is that of the value's key or dash.

/// For a value without quotes, which runs from `start` to `end` on one line.
std::optional<std::size_t> find_cut_in_plain(std::string_view text, std::size_t start,
                                             std::size_t end, std::size_t indent);

/// For a value under the `|` or `>` at `start`.
std::optional<std::size_t> find_cut_in_block(std::string_view text, std::size_t start,
                                             std::size_t indent);

}  // namespace grader::spec::yaml
