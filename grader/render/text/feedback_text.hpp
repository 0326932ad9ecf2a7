// A student's feedback as plain text, for an LMS that cannot hand them a page.
#pragma once

#include "render/feedback.hpp"

namespace grader::render {

/// The grade, the tests, and then each file with the marker's comments under their lines.
std::string render_feedback_text(const Feedback& feedback);

}  // namespace grader::render
