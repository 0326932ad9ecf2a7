// Which files a source may #include, judged from its text alone.
#pragma once

#include <string>
#include <string_view>

namespace grader::intake {

/// The lines that look like directives, in lower case. This errs on the side of taking too much:
/// the compiler decides what is really included.
std::string directives_of(std::string_view text);

/// Whether what directives_of() gave has the file's name, in any folder.
bool names_file(std::string_view directives, std::string_view file);

}  // namespace grader::intake
