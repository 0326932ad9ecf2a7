// The code of our own that is linked into a program.
#pragma once

#include "engine/language/build.hpp"
#include "languages/cpp/build/build_steps.hpp"
#include "languages/cpp/build/elf_file.hpp"

namespace grader::cpp {

/// Whether objects that need these symbols have local variables that a run can fill.
bool has_unset_locals(const std::set<std::string>& needed);

/// Adds the driver of a function, and replacements for those of the needed symbols that would
/// reach outside the program's folder, or depend on what the machine has.
void add_runtime_objects(BuildSteps& steps, const BuildRequest& request, const Symbols& symbols,
                         std::vector<LinkInput>& inputs, StepSettings& link_settings);

}  // namespace grader::cpp
