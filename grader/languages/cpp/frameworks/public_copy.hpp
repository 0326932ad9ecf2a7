// Keeping what is hidden out of the code that public and hidden groups share.
//
// A student's code can read the program that it is built into, and its source while it compiles.
// So a public group is graded with a copy that lacks the hidden parts. Finding those takes guesses,
// which will do for no handout: see authoring/pack/public_code.hpp.
#pragma once

#include "languages/cpp/frameworks/test_programs.hpp"

namespace grader::cpp {

/// The files of a public group, with blanks in place of what only hidden groups use.
/// Throws InputError for a test that cannot be taken out alone.
std::vector<SourceFile> without_hidden_tests(const judge::SuiteContext& suite,
                                             const TestSettings& settings,
                                             std::vector<SourceFile> files);

/// The code of all public groups, in the order of suite_code, with their tests left as they are.
std::vector<SourceFile> without_hidden_helpers(const Exercise& exercise);

/// What the tests are built with, and which may use what they define.
std::vector<SourceFile> students_code(const Exercise& exercise);

}  // namespace grader::cpp
