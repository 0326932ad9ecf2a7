// Telling a library's name from something of the student's own that is spelt alike.
#pragma once

#include "languages/cpp/build/build_steps.hpp"
#include "languages/cpp/rules/preprocessed.hpp"

namespace grader::cpp {

/// Sets of the student's tokens, as indexes into the unit's.
struct NameUses {
    std::set<std::size_t> sure;
    /// Calls of a C function that the student has declared, and that this unit does not define.
    std::set<std::size_t> left_to_linker;
    bool defines_function = false;
    /// More may show where other code includes this, as a call in a template does.
    bool depends_on_users = false;
};

/// Where the spelling does not settle it, the compiler does: the library's thing is renamed, and a
/// token that no longer compiles meant that thing.
NameUses look_up(const std::string& name, const Preprocessed& unit, BuildSteps& steps,
                 const StepSettings& settings);

/// A probe is a source that asks the compiler many questions at once, each on a numbered line.
std::string numbered_line(std::size_t number);
StepSettings for_probe(const BuildSteps& steps, StepSettings settings);
/// The numbers of the lines that have an error.
std::set<std::size_t> failing_lines(const StepResult& probe);

}  // namespace grader::cpp
