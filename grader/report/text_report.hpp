// One result, for a person at a terminal.
#pragma once

#include <string>

#include "model/view.hpp"
#include "report/terminal.hpp"

namespace grader::report {

std::string render_text(const View& view, const Style& style);

/// "70 / 100", or the status where there is no score.
std::string score_in_words(const Result& result);

}  // namespace grader::report
