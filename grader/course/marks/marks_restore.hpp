// Getting marks back: a history from its copy, and a marks file or rows of it from a history.
//
// Each function adds to `remarks` what the user should know.
#pragma once

#include "course/marks/marks_history.hpp"

namespace grader::marks {

/// The folder with a copy of this class's history. Empty if there is none. Unless it `is_grading`,
/// which can restore the file, a private copy is taken only for a marks file that has marks.
fs::path find_copy(const MarkedClass& marked, bool is_grading, std::vector<std::string>& remarks);

/// What the marks file should hold in the place of `bytes`, if anything. For no bytes that is the
/// latest version without a mistake. A row comes back for whoever handed in, has none and was not
/// in the grading `before`, and they are put in `restored`. Anyone else's was deleted on purpose.
std::optional<std::string> restored_file(const std::string& bytes, const MarkedClass& marked,
                                         const MarksHistory& history,
                                         const std::vector<StudentGrade>& before,
                                         std::vector<std::string>& restored,
                                         std::vector<std::string>& remarks);

/// That the log was restored, or with `has_file` the marks file, from a history of `then`.
void tell_of_restored(const MarkedClass& marked, const Marking& then, bool has_file,
                      std::vector<std::string>& remarks);

}  // namespace grader::marks
