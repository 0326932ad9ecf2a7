// JUnit XML: a suite for each exercise, and a test for each case.
#pragma once

#include "render/scorecard.hpp"

namespace grader::render {

/// An exercise that did not run is one test: an `error` if it was not graded, else a `failure`.
std::string render_junit(const Scorecard& card);

}  // namespace grader::render
