// Precompiling GoogleTest for a test source that includes the student's header before it.
#pragma once

#include "languages/cpp/build/build_steps.hpp"

namespace grader::cpp {

/// As BuildSteps::compile. Where only other #include lines stand above the framework's, and they
/// compile without it, the framework is read first. If that fails, the source is compiled as
/// written.
StepResult compile_with_framework_first(BuildSteps& steps, const Unit& unit,
                                        const StepSettings& settings);

}  // namespace grader::cpp
