// Why a program ran out of time, memory or room for its output.
#pragma once

#include "languages/cpp/diagnose/slow/small_counts.hpp"

namespace grader::cpp {

struct Slowness {
    std::optional<Finding> finding;
    /// A small input on which it never ends, which the finding is then about.
    std::optional<Counterexample> counterexample;
    /// Undefined behaviour, which makes programs run away too, cannot be the deeper cause.
    bool is_settled = false;
};

/// For one exercise; safe to use from many threads.
class SlownessFinder {
public:
    /// The exercise must outlive it.
    explicit SlownessFinder(const judge::PreparedExercise& prepared);

    /// So that explain() finds the build in the cache.
    void build_ahead(const judge::Solution& solution, CaseIndex index) const;

    /// The solution got this verdict on this case. `instead` is an input to take in place of that
    /// of a plain case, and is no secret.
    Slowness explain(const judge::Solution& solution, const explain::SmallInputs& inputs,
                     CaseIndex index, Verdict verdict,
                     const std::optional<judge::PreparedCase>& instead = {}) const;

private:
    class Inquiry;

    const judge::PreparedExercise& prepared_;

    WorkCounter counter_;
    ReferenceCounts reference_;
};

}  // namespace grader::cpp
