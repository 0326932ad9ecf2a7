// Which of a student's files answer which exercise.
#pragma once

#include "course/intake/collect/student_files.hpp"

namespace grader::intake {

/// The files of one attempt, matched to the exercises.
struct MatchedFiles {
    std::vector<Submission> submissions;  // One for each exercise, in order.
    std::vector<Message> attention;       // As in StudentGrade.
    std::vector<Message> notes;
};

/// The submissions name no student yet.
MatchedFiles match_exercises(const StudentFiles& handed_in,
                             const std::vector<AssignedExercise>& exercises);

/// Whether nothing was handed in for its exercise.
bool is_absent(const Submission& submission);

}  // namespace grader::intake
