// Finding the lines of a source that are no C++, such as a heading whose comment marks are missing.
#pragma once

#include <set>

#include "languages/cpp/syntax/lexer.hpp"

namespace grader::cpp::reading {

/// The numbers of the lines that have neither the shape of code, nor only words that the code has.
/// It needs no compiler, so it errs towards prose. `macros` are the names that the source defines.
std::set<int> prose_lines(const std::vector<Token>& tokens, const std::set<std::string>& macros);

}  // namespace grader::cpp::reading
