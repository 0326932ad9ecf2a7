// Keeping what is hidden out of the code that public and hidden groups share.
//
// A student's code can read the program that it is built into, and its source while it compiles.
// So a public group is graded with a copy that lacks the hidden parts. Finding those takes guesses,
// which will do for no handout: there, a file goes in whole or `pack` refuses.
#pragma once

#include "judge/unit_tests/test_programs.hpp"

namespace grader::judge {

/// The files of a public group, with blanks in place of what only hidden groups use.
/// Throws InputError for a test that cannot be taken out alone.
std::vector<SourceFile> without_hidden_tests(const SuiteContext& suite,
                                             const TestSettings& settings,
                                             std::vector<SourceFile> files);

/// Throws InputError if a file that is packed for this public group has a part that only hidden
/// groups use.
void require_public_code(const Exercise& exercise, const Group& group, const NamedFiles& packed);

}  // namespace grader::judge
