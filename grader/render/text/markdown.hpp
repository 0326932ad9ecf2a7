// Markdown, laid out for a terminal.
#pragma once

#include <string>
#include <string_view>

#include "render/text/terminal.hpp"

namespace grader::render {

/// CommonMark with tables, from UTF-8 with LF line ends. Everything is made printable and fits the
/// style's width, except code blocks, which are there to be copied. HTML comments are left out.
std::string render_markdown(std::string_view markdown, const TextStyle& style);

}  // namespace grader::render
