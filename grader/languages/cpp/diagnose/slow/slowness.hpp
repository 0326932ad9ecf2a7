// Why a program ran out of time, memory or room for its output.
#pragma once

#include "engine/explain/diagnosis.hpp"
#include "languages/cpp/diagnose/slow/reference_work.hpp"

namespace grader::cpp {

struct Slowness {
    std::optional<Finding> finding;  // Its figures are in `detail`, which a hidden case's loses.
    /// Undefined behaviour, which makes programs run away too, cannot be the deeper cause.
    bool is_settled = false;
    /// A small input on which it never ends, which the finding is then about.
    std::optional<Counterexample> counterexample;
};

/// The inquest's solution got this verdict on this case. `instead` is an input to take in place of
/// that of a plain case, and is no secret.
Slowness explain_slowness(const judge::PreparedExercise& prepared, const ReferenceCounts& reference,
                          const explain::Inquest& inquest, CaseIndex index, Verdict verdict,
                          const judge::PreparedCase* instead = nullptr);

}  // namespace grader::cpp
