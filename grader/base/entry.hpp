// What each of our executables does around its work.
#pragma once

#include <functional>

namespace grader {

/// Runs `work` with interrupts caught, and returns its exit code. An error is printed, and gives 2
/// if it is the user's input, or else 3.
int run_as_main(const std::function<int()>& work);

}  // namespace grader
