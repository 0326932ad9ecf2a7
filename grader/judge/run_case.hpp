// One program on one case.
#pragma once

#include "judge/prepared_suite.hpp"

namespace grader::judge {

struct Trial {
    CaseResult result;
    bool is_final = true;  // Not so for a timeout that the next grading should try again.
};

/// Runs under the exercise's limits, and makes sure that a failure is the program's own.
Trial try_case(const Kit& kit, const toolchain::Program& program, const PreparedCase& item);

/// A single run, for searches whose outcome is no grade.
CaseResult try_once(const Kit& kit, const toolchain::Program& program, const PreparedCase& item,
                    sandbox::Company company = sandbox::Company::any);

/// The verdict on a finished run.
CaseResult assess(const Kit& kit, const sandbox::Run& run, const PreparedCase& item);

}  // namespace grader::judge
