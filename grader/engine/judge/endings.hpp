// How a run that failed came to its end, for the student.
#pragma once

#include "model/message.hpp"
#include "sandbox/command.hpp"

namespace grader::judge {

Message ending_message(const sandbox::Usage& usage, const Limits& limits);

}  // namespace grader::judge
