// Building a solution into the instructor's programs, and what the student may be told of that.
#pragma once

#include "engine/judge/solution.hpp"

namespace grader::cpp {

/// For building the solution into a harness.
const BuildRequest& harness_request(const judge::Solution& solution);

/// As judge::Harnesses::build.
const judge::CaseBuild& program_with(const judge::Solution& solution, const Harness& harness,
                                     bool is_hidden, const Instrumentation* watcher);

/// The CE of a case that calls a function that is declared but not defined.
CaseResult undefined_call(const std::string& function);

}  // namespace grader::cpp
