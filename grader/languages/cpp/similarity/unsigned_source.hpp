// A source as a page with hidden names shows it: the code, without the places where people sign.
//
// No list of names could cover every spelling, script and past student, so none is used.
#pragma once

#include <string>
#include <string_view>

namespace grader::cpp::reading {

/// `source` without its comments, its lines of prose, the branches of an #if that it does not turn
/// on itself, the names of its include guard and of the files that it includes, and the text of its
/// strings and of directives such as #pragma. Each line keeps its number, and the rest is
/// unchanged. A string that says nothing, such as "%d\n" or "-1", stays. So does a string or a
/// header that occurs in `given`, the text that everyone had.
std::string unsigned_source(std::string_view source, std::string_view given = {});

}  // namespace grader::cpp::reading
