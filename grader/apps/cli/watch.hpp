// Grading a student's work each time it is saved.
#pragma once

#include <filesystem>
#include <functional>

#include "model/submission.hpp"

namespace grader::cli {

/// Grades what `read` finds at `path`, and again whenever that differs from what was last graded.
/// An error of either function is shown and the loop goes on; Ctrl-C ends it with Interrupted.
[[noreturn]] void watch(const std::filesystem::path& path, const std::function<Submission()>& read,
                        const std::function<void(const Submission&)>& grade);

}  // namespace grader::cli
