// Grading submissions to one exercise.
#pragma once

#include <future>

#include "judge/prepared_suite.hpp"
#include "model/submission.hpp"

namespace grader::judge {

struct JudgeOptions {
    double time_scale = 1;
    bool fresh = false;  // Stored verdicts are not used.
};

struct Judgement {
    Result result;
    toolchain::Build build;  // Empty if nothing was compiled.
};

/// Safe to use from many threads.
class PreparedExercise {
public:
    /// The suite is prepared in the background, while the first submissions compile.
    PreparedExercise(toolchain::Toolchain& toolchain, Exercise exercise, JudgeOptions settings);
    PreparedExercise(const PreparedExercise&) = delete;
    PreparedExercise& operator=(const PreparedExercise&) = delete;

    /// With the time scale applied.
    const Exercise& exercise() const { return exercise_; }
    const AuthorTools& tools() const { return tools_; }
    const JudgeOptions& settings() const { return settings_; }
    /// Throws InputError for the author's mistakes, and Fault for the machine's.
    const PreparedSuite& suite() const { return suite_.get(); }

    /// A fault of the machine gives `not_graded`. A broken exercise throws InputError.
    /// With `only`, that case alone runs, for its share of its group's points.
    Judgement judge(const Submission& submission, std::optional<CaseIndex> only = {}) const;
    Result grade(const Submission& submission) const { return judge(submission).result; }

    /// All that its result depends on. Throws like suite().
    Record record_for(const Submission& submission) const;

private:
    void fill(Judgement& judgement, const Submission& submission,
              std::optional<CaseIndex> only) const;

    Exercise exercise_;
    JudgeOptions settings_;
    AuthorTools tools_;
    std::shared_future<PreparedSuite> suite_;
};

}  // namespace grader::judge
