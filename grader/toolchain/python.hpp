// The interpreter for validators that a Kattis package has in Python.
#pragma once

#include "toolchain/program.hpp"

namespace grader::toolchain {

/// The system's, with its standard library alone. Throws Fault if there is none.
Interpreter find_python(const Toolchain& toolchain);

}  // namespace grader::toolchain
