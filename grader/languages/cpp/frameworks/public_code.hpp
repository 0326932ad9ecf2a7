// Keeping hidden code out of a handout, into which a file goes whole or not at all.
#pragma once

#include "engine/judge/group_kind.hpp"

namespace grader::cpp {

/// Throws InputError if a file that is packed for this public group has a part that only hidden
/// groups use.
void require_public_code(const Exercise& exercise, const Group& group, const NamedFiles& packed,
                         bool lists_tests);

}  // namespace grader::cpp
