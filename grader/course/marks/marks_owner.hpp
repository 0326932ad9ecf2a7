// Which assignment a marks file belongs to. A new assignment often starts as a copy of the last,
// with the same `marks`, and must not take its marks.
#pragma once

#include "course/marks/class_marks.hpp"

namespace grader::marks {

/// marks.csv has this in marks.assignment.json.
fs::path owner_beside(const fs::path& marks_file);

/// Notes that the marks file is this assignment's, if its folder can be written. Throws InputError
/// if it has marks that were given for wholly other exercises. Outside a regrade, some other
/// exercises under another title are enough.
void claim_marks_file(const ClassMarks& marks, const std::string& title,
                      const std::vector<std::string>& exercises, bool is_regrade);

}  // namespace grader::marks
