// Whether a program has its own way around a locale that the machine lacks.
#pragma once

#include <vector>

#include "model/source_file.hpp"

namespace grader::cpp {

/// It has if it goes on from a handler that builds a locale of its own, or if it names locales only
/// inside `try` blocks from whose handlers it goes on. That may serve it better than our stand-in.
bool makes_up_for_locales(const std::vector<SourceFile>& sources);

}  // namespace grader::cpp
