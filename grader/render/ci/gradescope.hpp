// Gradescope's results.json: a test for each group, on the assignment's scale.
#pragma once

#include "render/scorecard.hpp"

namespace grader::render {

/// Without a total there is no score anywhere, since Gradescope would add up those of the tests.
std::string render_gradescope(const Scorecard& card);

}  // namespace grader::render
