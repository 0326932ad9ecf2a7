// Keeping a student's macros out of the tests that include their headers.
#pragma once

#include "model/submission.hpp"

namespace grader::toolchain {

/// A header that defines CHECK or EXPECT_EQ would change what the tests after it assert. So each
/// test file puts such macros back after it has included a file of the student's. Lines keep their
/// numbers, and files are untouched where the student has no such macro.
void guard_against_macros(std::vector<SourceFile>& files);

}  // namespace grader::toolchain
