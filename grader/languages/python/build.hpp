// Choosing which of a submission's files is its program, and checking its syntax.
#pragma once

#include "languages/python/interpreter.hpp"

namespace grader::python {

/// The log of a failed one is a line "FILE:LINE:COLUMN: error: TEXT".
Build build_program(const Workshop& workshop, const BuildRequest& request);

}  // namespace grader::python
