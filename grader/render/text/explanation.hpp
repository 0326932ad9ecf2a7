// Why a result is not a pass, as text: what follows the table of groups.
#pragma once

#include <string>
#include <string_view>

#include "model/view.hpp"
#include "render/failed_case.hpp"
#include "render/text/terminal.hpp"

namespace grader::render {

/// The causes, the smallest failing case, the counterexample, the hints, what was also seen and
/// the command to run next; or why nothing ran. Empty for a pass. Blank lines part the sections,
/// and none begins or ends the text. `rerun` is as for render_text.
std::string explanation_text(const View& view, const TextStyle& style, std::string_view rerun = {});

/// One case: its name and verdict, the input, both answers, stderr after a crash, and the witness.
std::string failure_text(const FailedCase& failure, const TextStyle& style);

/// The same for a counterexample, whose input is whole so that it can be pasted.
std::string counterexample_text(const Counterexample& counterexample, const TextStyle& style);

}  // namespace grader::render
