// For GitHub Actions, whose runner obeys commands that it finds in a step's output.
#pragma once

#include "render/scorecard.hpp"

namespace grader::render {

/// The score table in Markdown, cut to whole rows that fit in `room`.
std::string render_step_summary(const Scorecard& card, Bytes room);

/// Printable text in which the runner finds no command. For stderr, which stopping commands does
/// not protect: the runner reads the two streams in no fixed order.
std::string without_commands(std::string_view text);

}  // namespace grader::render
