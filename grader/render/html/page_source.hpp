// A student's source, with the findings and comments on its lines.
#pragma once

#include "render/feedback.hpp"
#include "render/html/html.hpp"

namespace grader::render {

/// A line in three parts. The middle one is the word or the sign at `column`, if that is not 0.
TemplateFields code_fields(const std::string& text, int column);

/// The id of a line on the page; empty if the work has no such line. `exercise` numbers the work
/// on its page, to keep the ids apart.
std::string anchor_of(const Location& where, const ShownWork& work, std::size_t exercise);

/// A file, line by line. Of a very long one, only the start and the lines around remarks.
TemplateFields source_fields(const SourceFile& source, const ShownWork& work, std::size_t exercise,
                             const std::vector<PlacedAnnotation>& placed);

}  // namespace grader::render
