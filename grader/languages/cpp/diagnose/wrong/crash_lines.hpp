// Finding the student's line behind a failed unit test, or a failed case with a command line.
#pragma once

#include "engine/explain/diagnosis.hpp"

namespace grader::cpp {

/// It runs a few of them again under the memory checker. Of hidden ones, it finds one line at most.
std::vector<Finding> find_crash_lines(const judge::PreparedExercise& prepared,
                                      const explain::Inquest& inquest);

}  // namespace grader::cpp
