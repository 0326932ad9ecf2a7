// Taking a change of the marking page back, and making it again.
#pragma once

#include "course/marks/change_draft.hpp"

namespace grader::marks {

/// Refused if anything that came later would be lost, but a deleted item always comes back.
void undo(ChangeDraft& draft, int number);
void redo(ChangeDraft& draft, int number);

}  // namespace grader::marks
