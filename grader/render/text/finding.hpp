// A finding or a compiler's complaint as text, at the student's own line.
#pragma once

#include <string>
#include <string_view>

#include "model/result.hpp"
#include "render/text/terminal.hpp"

namespace grader::render {

/// "file:line: message", the source line over a caret, then its input, detail and hint.
std::string finding_text(const Finding& finding, const TextStyle& style);

/// The first few lines of a compiler's log, moved on if need be to take in its first error.
std::string compile_log_start(std::string_view log);

constexpr std::string_view block_indent = "    ";
/// Lines as they are, under a label.
std::string block(std::string_view label, const std::vector<std::string>& lines,
                  const TextStyle& style);

/// An indented paragraph behind "label: ", with later lines set in; nothing if `text` is empty.
std::string remark(std::string_view label, std::string_view text, const TextStyle& style);

}  // namespace grader::render
