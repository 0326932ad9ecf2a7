// A rough reading of what a source needs from other files, and what it gives them.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace grader::cpp {

/// Whatever could be a file's name in any directive, in lower case, since a macro can hold one too.
std::set<std::string> names_in_directives(std::string_view source);

/// The functions and variables that other files can link to.
std::set<std::string> names_defined_in(std::string_view source);

}  // namespace grader::cpp
