// One program on one case.
#pragma once

#include "judge/prepared_suite.hpp"

namespace grader::judge {

struct CaseOutcome {
    CaseResult result;
    bool is_final = true;  // Not so for a timeout that the next grading should try again.
};

/// Runs under the exercise's limits, and makes sure that a failure is the program's own.
CaseOutcome try_case(const AuthorTools& tools, const toolchain::Program& program, const PreparedCase& item);

/// A single run, for searches whose outcome is no grade.
CaseResult try_once(const AuthorTools& tools, const toolchain::Program& program, const PreparedCase& item,
                    sandbox::Concurrency concurrency = sandbox::Concurrency::shared);

/// The verdict on a finished run.
CaseResult assess(const AuthorTools& tools, const sandbox::Run& run, const PreparedCase& item);

}  // namespace grader::judge
