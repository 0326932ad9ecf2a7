// The code around a function-style submission, generated from the signature.
//
// The driver is an object of its own, so that the student's macros and globals cannot reach it.
// It is entered through the linker's --wrap=main, so a leftover main() is never run. One line
// appended to the student's file makes the call, which lets C++ bridge value and reference
// parameters.
#pragma once

#include <string>

#include "model/signature.hpp"

namespace grader::cpp {

/// Reads the arguments from standard input and writes the result to descriptor 3.
std::string driver_source(const Signature& function);

/// To append to the source that declares the function.
std::string call_source(const Signature& function);

/// Whether a failed build has an error in that call.
bool blames_call(std::string_view log);

}  // namespace grader::cpp
