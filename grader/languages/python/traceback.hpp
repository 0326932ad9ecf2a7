// Reading what Python prints for an exception that nothing caught.
#pragma once

#include "model/result.hpp"

namespace grader::python {

/// With the student's own names in place of the paths that their files were run from.
std::string with_real_names(std::string_view log);

/// Such as "IndexError", from the log's last traceback. Empty if it has none.
std::string exception_in(std::string_view log);

/// At the innermost line of `sources` in that traceback. The program can write to the log too, so
/// all but `detail` comes from fixed words and from the sources.
std::optional<Finding> finding_in(std::string_view log, const std::vector<SourceFile>& sources);

}  // namespace grader::python
