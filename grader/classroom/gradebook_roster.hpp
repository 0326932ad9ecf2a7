// The people in a gradebook, read before we know which of its columns a download names them by.
#pragma once

#include "classroom/sheet.hpp"
#include "intake/roster.hpp"

namespace grader::classroom {

/// Refuses nothing: Gradebook checks the sheet once the students are known.
intake::Roster roster_in(const Sheet& sheet);

}  // namespace grader::classroom
