// Telling a library's name from something of the student's own that is spelt alike.
#pragma once

#include "toolchain/build/build_steps.hpp"
#include "toolchain/rules/preprocessed.hpp"

namespace grader::toolchain {

/// The student's tokens that stand for `name`, as indexes into the unit's. Where the spelling does
/// not settle it, the compiler does: the library's thing is renamed, and a token that no longer
/// compiles meant that thing.
std::set<std::size_t> tokens_that_name(const std::string& name, const Preprocessed& unit,
                                       BuildSteps& steps, const StepSettings& settings);

}  // namespace grader::toolchain
