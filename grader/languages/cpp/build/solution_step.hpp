// Compiling a unit that holds a solution's code: with its unset variables filled, and with warnings
// as errors only where the course's own build would have them.
#pragma once

#include "languages/cpp/toolchain.hpp"

namespace grader::cpp {

/// Those that make a program of the request, and that its headers are precompiled with.
StepSettings settings_for(const Toolchain& toolchain, const BuildRequest& request);

using CompileStep = std::function<StepResult(const Unit&)>;

/// Compiles `edited`, which is `unit` with what `sign` marks added. An edit rests on a guess, so if
/// that fails, the unit is compiled as written. The log never shows an edit.
StepResult compile_edited(const CompileStep& compile, const Unit& unit, const Unit& edited,
                          std::string_view sign);

/// The same with the student's unset variables filled, if the request asks for that.
StepResult compile_filled(const CompileStep& compile, const Unit& unit,
                          const BuildRequest& request);

/// The same for a source of the student's, which the exercise's -Werror may refuse too.
StepResult compile_solution(Toolchain& toolchain, const Unit& unit, const StepSettings& settings,
                            const BuildRequest& request);

/// The compiles that building these would take, other than those that the cache has.
ComingCompiles compiles_for(const Toolchain& toolchain, const std::vector<BuildRequest>& requests);

}  // namespace grader::cpp
