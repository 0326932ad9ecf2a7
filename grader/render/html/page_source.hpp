// A student's source and the findings and comments on it, for the feedback page.
#pragma once

#include "render/html/html.hpp"
#include "render/html/pages.hpp"

namespace grader::render {

/// The findings, each linked to its line in `source_fields` if that shows it.
/// `exercise` numbers the work on its page, to keep the anchors apart.
TemplateFields finding_fields(const ShownWork& work, std::size_t exercise, bool also_seen);

/// The marker's comments, linked in the same way.
TemplateFields comment_fields(const ShownWork& work, std::size_t exercise,
                              const std::vector<PlacedAnnotation>& placed);

/// The files, line by line. Of a very long one, only the start and the lines around remarks.
TemplateFields source_fields(const ShownWork& work, std::size_t exercise,
                             const std::vector<PlacedAnnotation>& placed);

}  // namespace grader::render
