// Grading an author's own solutions, and holding each to what it is there for.
#pragma once

#include "engine/pipeline/pipeline.hpp"
#include "tools/authoring/verify/verify.hpp"

namespace grader::authoring {

/// The reference first, and then the accepted ones, the wrong ones and the starter.
std::vector<TriedSolution> list_solutions(const Exercise& exercise);

/// A right solution always runs, on `fresh`, since its times must be this machine's, and today's.
/// The others have their settled verdicts stored, as a student's have.
void verify_solutions(const pipeline::Pipeline& fresh, const pipeline::Pipeline& usual,
                      Verification& verification);

}  // namespace grader::authoring
