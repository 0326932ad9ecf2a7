// Taking the hidden tests out of a source that a public group uses too.
//
// A student's code can read the program that it is built into, and a handout holds the source. So
// no part of a hidden test may be in either.
#pragma once

#include "judge/unit_tests/test_programs.hpp"

namespace grader::judge {

/// The files of a public group, with blanks in place of each test that only hidden groups run.
/// Throws InputError for a test that cannot be taken out alone.
std::vector<SourceFile> without_hidden_tests(const SuiteContext& suite,
                                             const TestSettings& settings,
                                             std::vector<SourceFile> files);

}  // namespace grader::judge
