// Sparing g++ the optimising of assertions, which is much of the time that a test takes to compile.
#pragma once

#include "languages/cpp/syntax/lexer.hpp"

namespace grader::cpp {

bool starts_a_test(const Token& token);

/// With pragmas of ours. The student's code, which is included above the first test, keeps the
/// exercise's flags.
std::string with_tests_unoptimised(std::string text);

/// Whether the compiler has quoted them, so that it has to be asked again about the text as
/// written.
bool shows_our_pragmas(std::string_view log);
std::string without_our_pragmas(std::string_view text);

}  // namespace grader::cpp
