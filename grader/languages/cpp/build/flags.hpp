// An exercise's compiler flags, and what follows from them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/exercise.hpp"

namespace grader::cpp {

using Flags = std::vector<std::string>;

/// The defaults, then the exercise's own.
Flags flags_for(const CompileSettings& settings);

/// Those of flags_for(), as the course's own build would have them.
Flags without_our_optimisation(Flags flags);

Flags followed_by(Flags first, const Flags& rest);

/// Whether they turn on a sanitizer that keeps its own map of the program's memory.
bool uses_shadow_memory(const Flags& flags);

/// The folders that they add to the search for headers, as -I/opt/course does.
std::vector<std::filesystem::path> include_folders_in(const Flags& flags);

}  // namespace grader::cpp
