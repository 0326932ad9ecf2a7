// The people in a gradebook, read before we know which of its columns a download names them by.
#pragma once

#include "course/lms/gradebook/sheet.hpp"
#include "course/lms/roster.hpp"

namespace grader::lms {

/// Refuses nothing: Gradebook checks the sheet once the students are known.
Roster roster_in(const Sheet& sheet);

}  // namespace grader::lms
