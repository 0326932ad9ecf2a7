// One form for each of the ways to write the same loop.
#pragma once

#include "languages/cpp/similarity/statements.hpp"

namespace grader::cpp::reading {

/// A loop that begins by testing for a `break`, and a `do` behind an `if` with the same condition,
/// become a plain `while`. A step that is repeated before each `continue` is kept once, at the end.
void unify_loops(Statements& block);

}  // namespace grader::cpp::reading
