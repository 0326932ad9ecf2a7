// Grading submissions to one exercise.
#pragma once

#include <future>

#include "judge/prepared_suite.hpp"
#include "model/submission.hpp"

namespace grader::judge {

struct Settings {
    double time_scale = 1;
    bool fresh = false;  // Stored verdicts are not used.
};

struct Judgement {
    Result result;
    toolchain::Build build;  // Empty if nothing was compiled.
};

/// Safe to use from many threads.
class Judge {
public:
    /// The suite is prepared in the background, while the first submissions compile.
    Judge(toolchain::Toolchain& toolchain, Exercise exercise, Settings settings);
    Judge(const Judge&) = delete;
    Judge& operator=(const Judge&) = delete;

    /// With the time scale applied.
    const Exercise& exercise() const { return exercise_; }
    const Kit& kit() const { return kit_; }
    const Settings& settings() const { return settings_; }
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
    Settings settings_;
    Kit kit_;
    std::shared_future<PreparedSuite> suite_;
};

}  // namespace grader::judge
