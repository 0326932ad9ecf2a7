// Telling the fault that causes a failure from those that merely lie near it.
#pragma once

#include "languages/cpp/diagnose/wrong/sanitizer.hpp"

namespace grader::cpp {

/// The inputs on which the graded build failed and passed, the shortest first.
struct Trials {
    std::vector<FailingInput> failing;  // Those that are shown come before all others.
    std::function<std::vector<judge::PreparedCase>()> passing;
    bool fails_on_small_input = false;  // As short as the generator's shortest tenth.
};

/// What the checked build finds. A fault is a cause only if it occurs on every input shown that
/// failed in the same way, and is not something that the program also does when it is right.
/// Without an input to show, the first few failing ones stand in.
std::vector<Finding> find_faults(const CheckedProgram& checked, const Trials& trials);

/// Those on which a cause must occur.
std::vector<FailingInput> deciding_inputs(const Trials& trials);

}  // namespace grader::cpp
