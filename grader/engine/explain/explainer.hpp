// Adding to a failed result why it failed.
#pragma once

#include "engine/explain/slow/slowness.hpp"
#include "engine/explain/wrong/sanitizer.hpp"

namespace grader::explain {

/// For one exercise; safe to use from many threads.
class Explainer {
public:
    /// The exercise must outlive it. `notify` gets remarks for the user, and may get one often.
    Explainer(const judge::PreparedExercise& prepared,
              std::function<void(const std::string&)> notify);

    /// Starts the build that explaining this failure will need, while other cases still run.
    /// `files` are all that was handed in, and `build` is that of the whole program, if any.
    std::shared_future<void> build_ahead(const std::vector<SourceFile>& files,
                                         const cpp::Build& build, CaseIndex index,
                                         Verdict verdict) const;

    /// Adds findings, a counterexample and witnesses. It never changes a verdict or a score,
    /// and does no work for a result that passed.
    /// `solution` is null if nothing ran. `ahead` is what build_ahead gave, if it was called.
    void explain(Result& result, const cpp::Build& build, const judge::Solution* solution,
                 const std::shared_future<void>& ahead = {}) const;

private:
    friend class RunExplanation;

    /// With their findings and counterexample, from the cache if nothing has changed.
    Result explained_runs(const Result& result, const cpp::Build& build,
                          const judge::Solution& solution,
                          const std::shared_future<void>& ahead) const;
    void add_witnesses(Result& result) const;
    /// Runs `step`. If it fails, that part of the explanation is left out, with a remark.
    bool attempt(const std::function<void()>& step) const;

    const judge::PreparedExercise& prepared_;
    std::function<void(const std::string&)> notify_;
    SmallInputs small_inputs_;
    Sanitizer sanitizer_;
    SlownessFinder slowness_;
};

}  // namespace grader::explain
