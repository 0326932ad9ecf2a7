// Plain text as a PDF, for feedback that must go under the name of a student's own.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader::render {

/// Null if the text has a letter that Courier lacks. That font is in every reader, and covers
/// Western Europe.
std::optional<std::string> text_as_pdf(std::string_view text);

}  // namespace grader::render
