// An outline as text, for a terminal or a log.
#pragma once

#include "render/outline.hpp"
#include "render/text/terminal.hpp"

namespace grader::render {

/// It is printable. Blank lines part the sections, and none begins or ends the text.
std::string outline_text(const Outline& outline, const TextStyle& style = {});

}  // namespace grader::render
