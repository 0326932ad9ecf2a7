// What the two ways of matching have in common: by the names of `submit`, and by any that fit.
#pragma once

#include "course/intake/collect/student_files.hpp"

namespace grader::intake {

/// Moves from its spare files to its files, which it sorts, all that those may include.
void take_included_files(Submission& submission);

/// Takes out the files that cannot go to the compiler, and says why for those that it would use.
void set_aside_flawed_files(Submission& submission, const StudentFiles& handed_in);

/// Sentences on the files that are not code; empty if there are none.
Message describe_other_files(const StudentFiles& handed_in);

}  // namespace grader::intake
