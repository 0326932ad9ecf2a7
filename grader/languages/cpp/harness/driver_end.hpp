// Proof that a program ended where the instructor's main() ended it, and not in the student's code.
#pragma once

#include "languages/cpp/build/staging.hpp"
#include "sandbox/command.hpp"

namespace grader::cpp {

/// Each exit() in the instructor's files then counts as an end, as a return from main() does.
Unit with_exits_marked(Unit unit);

/// What has to be in the environment of such a program.
std::string driver_end_setting();

/// Whether the run's log says that the driver ended, with the code that the run has.
bool has_driver_ended(const sandbox::Run& run);

/// The log as the program wrote it.
std::string without_driver_end(std::string log);

}  // namespace grader::cpp
