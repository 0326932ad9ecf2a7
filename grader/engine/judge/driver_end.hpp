// Proof that a program ended where the instructor's driver ended it, and not in the student's code.
// The driver writes a token from its environment to the log, and then its exit code.
#pragma once

#include "sandbox/command.hpp"

namespace grader::judge {

/// What has to be in the environment of such a program.
std::string driver_end_setting();
/// Whether the run's log says that the driver ended, with the code that the run has.
bool has_driver_ended(const sandbox::Run& run);
/// The log as the program wrote it.
std::string without_driver_end(std::string log);

}  // namespace grader::judge
