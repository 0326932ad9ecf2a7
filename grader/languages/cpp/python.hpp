// The interpreter for validators that a Kattis package has in Python.
#pragma once

#include "languages/cpp/program.hpp"

namespace grader::cpp {

/// The system's, with its standard library alone. Throws Fault if there is none.
Interpreter find_python(const Toolchain& toolchain);

}  // namespace grader::cpp
