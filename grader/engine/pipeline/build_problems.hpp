// What a build that gave no program means for the submission.
#pragma once

#include "engine/language/build.hpp"
#include "model/message.hpp"

namespace grader::pipeline {

/// Sources in several languages, of which none has a better claim to be the answer.
std::optional<FileProblem> problem_of_languages(const Submission& submission);

/// What only the build can tell about whether these files answer the exercise.
std::optional<FileProblem> problem_after(const Build& build, const Submission& submission);

/// For an ordinary compile error.
Message compile_message(const Exercise& exercise, const Build& build);

}  // namespace grader::pipeline
