// Slips that the compiler warns of, or that show in the source. Each is proved to be the cause by
// mending it and seeing the failing inputs pass.
#pragma once

#include "languages/cpp/diagnose/wrong/causes.hpp"

namespace grader::cpp {

/// The one warning whose repair makes the inputs pass, or else a few that are `also_seen`.
std::vector<Finding> find_warned_slips(const judge::AuthorTools& tools,
                                       const CheckedProgram& checked,
                                       std::span<const FailingInput> failures);

/// A loop on eof(), if the inputs pass without their last line end.
std::vector<Finding> find_loop_on_eof(const judge::AuthorTools& tools, const Build& build,
                                      std::span<const FailingInput> failures);

}  // namespace grader::cpp
