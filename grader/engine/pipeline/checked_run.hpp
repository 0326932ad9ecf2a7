// One case on the checked build; see engine/judge/checks.hpp.
#pragma once

#include "engine/pipeline/case_trials.hpp"

namespace grader::pipeline {

/// Its verdict is AC if the case has passed, and otherwise `skip`: the plain build has to decide.
CaseOutcome run_checked(const judge::PreparedExercise& prepared, CaseIndex index,
                        const judge::CaseBuild& build, TestedProgram& tested);

}  // namespace grader::pipeline
