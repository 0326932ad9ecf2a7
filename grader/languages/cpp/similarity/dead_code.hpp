// Taking out the code that cannot change what a program does, since it is the easiest disguise.
#pragma once

#include "languages/cpp/similarity/statements.hpp"

namespace grader::cpp::reading {

/// Removes what can never run, functions that nothing calls, and variables that only feed
/// themselves. `entry_points` are the names that the instructor's code may use, besides main.
/// It goes by names alone, so it errs towards keeping.
void remove_dead_code(Statements& program, const Names& entry_points);

}  // namespace grader::cpp::reading
