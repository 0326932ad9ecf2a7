// The checks that every C++ program gets; see engine/judge/checks.hpp.
//
// g++ builds in AddressSanitizer's checks, checks of array indexes, and a count of steps. A small
// library of our own, assets/quick_check.cpp, answers them, and MemoryChecker settles its doubts.
#pragma once

#include "engine/judge/checks.hpp"

namespace grader::cpp {

/// Null where the exercise has sanitizers of its own, or the compiler is another.
std::shared_ptr<const judge::Checks> quick_check(const Workshop& workshop,
                                                 const Exercise& exercise);

}  // namespace grader::cpp
