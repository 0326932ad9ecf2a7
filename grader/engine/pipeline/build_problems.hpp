// What a build that gave no program means for the submission.
#pragma once

#include "languages/cpp/build/build.hpp"

namespace grader::pipeline {

/// What only the build can tell about whether these files answer the exercise.
std::optional<FileProblem> problem_after(const cpp::Build& build, const Submission& submission);

/// For an ordinary compile error.
std::string compile_message(const Exercise& exercise, const cpp::Build& build);

}  // namespace grader::pipeline
