// Habits from other machines that misfire here.
#pragma once

#include "model/submission.hpp"

namespace grader::cpp {

/// Each kind once, with a missing return that the compiler noticed. Nothing is run.
std::vector<Finding> find_habits(std::string_view log, const std::vector<SourceFile>& sources);

}  // namespace grader::cpp
