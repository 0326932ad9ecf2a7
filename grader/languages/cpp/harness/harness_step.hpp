// Compiling one source of a program of the instructor's, as its origin demands.
#pragma once

#include "languages/cpp/toolchain.hpp"

namespace grader::cpp {

StepResult compile_for_harness(Toolchain& toolchain, const Unit& unit, const BuildRequest& request,
                               const Harness& harness);

}  // namespace grader::cpp
