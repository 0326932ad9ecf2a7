// Compiling a source that holds a solution's code: with its unset variables filled, and with
// warnings as errors only where the course's own build would have them.
#pragma once

#include <functional>

#include "engine/language/build.hpp"
#include "languages/cpp/build/build_steps.hpp"

namespace grader::cpp {

/// The flags that make a program of the request, and that its headers are precompiled with.
Flags working_flags(const BuildSteps& steps, const BuildRequest& request);

/// The unit as it is first compiled, with the student's unset variables filled.
Unit filled(Unit unit, const BuildRequest& request);

using CompileStep = std::function<StepResult(const Unit&, const StepSettings&)>;

/// `settings` have working_flags(). The log never shows an edit of ours.
StepResult compile_filled(const CompileStep& compile, const Unit& unit,
                          const StepSettings& settings, const BuildRequest& request);

/// The same for a source of the student's, which the exercise's -Werror may refuse too.
StepResult compile_solution(BuildSteps& steps, const Unit& unit, const StepSettings& settings,
                            const BuildRequest& request);

}  // namespace grader::cpp
