// Which of a student's files answer which exercise.
#pragma once

#include "lms/download.hpp"
#include "intake/submission_files.hpp"

namespace grader::intake {

/// The submissions name no student yet.
lms::Delivery match_exercises(const Work& work, const std::vector<AssignedExercise>& exercises);

}  // namespace grader::intake
