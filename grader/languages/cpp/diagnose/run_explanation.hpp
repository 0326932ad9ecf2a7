// Explaining the runs that one solution failed: which to look at, and in what order.
#pragma once

#include "languages/cpp/diagnose/slow/reference_work.hpp"
#include "languages/cpp/diagnose/wrong/causes.hpp"

namespace grader::cpp {

/// Gives the inquest its findings and its counterexample.
void explain_failed_runs(const judge::PreparedExercise& prepared, const Sanitizer& sanitizer,
                         const ReferenceCounts& reference, explain::Inquest& inquest);

}  // namespace grader::cpp
