// Taking a change of the marking page back, and making it again.
#pragma once

#include "course/marks/change_draft.hpp"

namespace grader::marks {

enum class Retrace { undo, redo };

/// Refused if anything that came later would be lost, but a deleted item always comes back. Does
/// nothing if it has been done already.
void retrace(ChangeDraft& draft, int number, Retrace way);

}  // namespace grader::marks
