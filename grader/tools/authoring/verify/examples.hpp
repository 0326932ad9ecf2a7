// Holding the examples of an exercise's statements to its validator and its reference.
#pragma once

#include "tools/authoring/verify/verify.hpp"

namespace grader::authoring {

/// Counts the examples in the verification, and adds a flaw for each that is invalid or wrongly
/// answered.
void verify_examples(const judge::PreparedExercise& prepared, Verification& verification);

}  // namespace grader::authoring
