// Which of a student's files answer which exercise.
#pragma once

#include "course/intake/submission_files.hpp"

namespace grader::intake {

/// One student's files, matched to the exercises.
struct MatchedFiles {
    std::vector<Submission> submissions;  // One for each exercise, in order.
    std::vector<std::string> attention;   // As in StudentGrade.
    std::vector<std::string> notes;
};

/// The submissions name no student yet.
MatchedFiles match_exercises(const StudentFiles& handed_in,
                             const std::vector<AssignedExercise>& exercises);

}  // namespace grader::intake
