// Which of a student's files answer which exercise.
#pragma once

#include "lms/download.hpp"
#include "intake/submission_files.hpp"

namespace grader::intake {

/// The submissions name no student yet.
lms::MatchedFiles match_exercises(const StudentFiles& work, const std::vector<AssignedExercise>& exercises);

}  // namespace grader::intake
