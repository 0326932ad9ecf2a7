// Adding to a failed result why it failed.
#pragma once

#include "explain/wrong/sanitizer.hpp"
#include "explain/wrong/search.hpp"

namespace grader::explain {

/// For one exercise; safe to use from many threads.
class Explainer {
public:
    /// The exercise must outlive it. `notify` gets remarks for the user, and may get one often.
    Explainer(const judge::PreparedExercise& prepared,
              std::function<void(const std::string&)> notify);

    /// Adds findings, a counterexample and witnesses. It never changes a verdict or a score,
    /// and does no work for a result that passed.
    /// `solution` is null if nothing ran.
    void explain(Result& result, const toolchain::Build& build,
                 const judge::Solution* solution) const;

private:
    void explain_failure(Result& result, const toolchain::Build& build) const;
    std::vector<FailingInput> failures_of(Result& result) const;
    /// Runs `step`. If it fails, that part of the explanation is left out, with a remark.
    void attempt(const std::function<void()>& step) const;

    const judge::PreparedExercise& prepared_;
    std::function<void(const std::string&)> notify_;
    Search search_;
    Sanitizer sanitizer_;
};

}  // namespace grader::explain
