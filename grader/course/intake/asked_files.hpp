// Finding the files that an exercise asks for by name, in whatever folders they lie.
#pragma once

#include "course/intake/submission_files.hpp"

namespace grader::intake {

/// For an exercise with `submit`: those files, and what they may include.
Submission submission_of_asked_files(const StudentFiles& handed_in,
                                     const AssignedExercise& exercise,
                                     const std::vector<AssignedExercise>& all);

}  // namespace grader::intake
