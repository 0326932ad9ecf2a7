// Which assignment a marks file belongs to. A new assignment often starts as a copy of the last,
// with the same `marks`, and must not take its marks.
#pragma once

#include "course/marks/class_marks.hpp"

namespace grader::marks {

struct MarkedAssignment {
    std::string title;
    std::vector<std::string> exercises;
};

/// marks.csv has this in marks.assignment.json.
fs::path owner_beside(const fs::path& marks_file);

/// Throws InputError if there are marks, and they were given for wholly other exercises. Outside a
/// regrade, some other exercises under another title are enough.
void require_own_marks(const ClassMarks& marks, const MarkedAssignment& assignment,
                       bool is_regrade);

/// Does nothing in a folder that cannot be written.
void note_owner(const fs::path& marks_file, const MarkedAssignment& assignment);

}  // namespace grader::marks
