// Joining the output folders of a term's assignments, student by student.
#pragma once

#include "base/files.hpp"
#include "grades/term.hpp"

namespace grader::classroom {

/// `folders` are oldest first. It reads the marks as they are now, and writes nothing. Throws
/// InputError for a folder that holds no results or is given twice.
grades::Term join_term(const std::vector<fs::path>& folders, Points threshold);

}  // namespace grader::classroom
