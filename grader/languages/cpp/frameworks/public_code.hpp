// Keeping what is hidden out of the code that public and hidden groups share.
//
// A student's code can read the program that it is built into, and its source while it compiles.
// So a public group is graded with a copy that lacks the hidden parts. Finding those takes guesses,
// which will do for no handout: a file goes into that whole or not at all.
#pragma once

#include "languages/cpp/frameworks/test_settings.hpp"

namespace grader::cpp {

/// The files of a public group, with blanks in place of what only hidden groups use.
/// Throws InputError for a test that cannot be taken out alone.
std::vector<SourceFile> without_hidden_tests(const judge::SuiteContext& suite,
                                             const TestSettings& settings,
                                             std::vector<SourceFile> files);

/// Throws InputError if a file that is packed for this public group has a part that only hidden
/// groups use.
void require_public_code(const Exercise& exercise, const Group& group, const NamedFiles& packed);

}  // namespace grader::cpp
