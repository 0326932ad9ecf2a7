// The way of one submission from its files to its result. Every command that grades goes this way.
#pragma once

#include "engine/explain/explainer.hpp"
#include "engine/pipeline/own_run.hpp"

namespace grader::pipeline {

struct PipelineOptions {
    judge::JudgeOptions judging;
    bool explain = false;
    Notify notify;  // Gets remarks on explaining, for the user.
};

struct GradeRequest {
    /// That case alone runs, for its share of its group's points.
    std::optional<CaseIndex> only;
    /// For `verify`: every run is alone on the machine, or only the first failure in behaviour is
    /// looked for, and the cases after it are skipped.
    bool runs_alone = false;
    bool stops_at_failure = false;
    /// For setting limits: every case runs on the plain build too, and has that run's figures.
    bool wants_times = false;
    /// For `check`: somebody waits for this one result, so it may use every job.
    bool is_awaited = false;
    std::function<void(const GroupResult&)> on_group;  // Told of each as it ends.
    std::function<void(const Result&)> on_score;       // Told before anything is explained.
    /// The public groups alone are scored as in a handout, and nothing hidden bears on the result.
    Scope scope = Scope::full;
    /// Otherwise that is left to Pipeline::explain.
    bool explains = true;
    /// For a site, where people share the jobs.
    sandbox::Priority priority = sandbox::Priority::sole;
};

/// Whether Pipeline::explain has anything left to look for.
bool needs_explanation(const Result& result);

/// For one exercise; safe to use from many threads.
class Pipeline {
public:
    Pipeline(const Workshop& workshop, const Exercise& exercise, const PipelineOptions& options);

    /// In the exercise's first language.
    const judge::PreparedExercise& prepared() const { return first_.prepared; }
    const Exercise& exercise() const { return prepared().exercise(); }
    const Workshop& workshop() const { return prepared().workshop(); }

    /// A fault of the machine gives `not_graded`. A broken exercise throws InputError.
    Result grade(const Submission& submission, const GradeRequest& request = {}) const;
    /// Adds what `explains = false` left out, in the result's own scope, and in the background. No
    /// judged case runs again, and no verdict or score changes. After a fault, or if the tests have
    /// changed since, the result comes back as it was.
    Result explain(const Submission& submission, Result scored) const;
    /// Only where takes_own_input(). It is `prompt` work.
    OwnRun run_on(const Submission& submission, std::string_view input) const;
    /// Does in the background what the first submissions would otherwise wait for. Throws
    /// InputError for a broken exercise, and Fault.
    void warm_up() const;
    /// Whether grading the submission would only repeat this result of an earlier grading.
    bool still_holds(const Result& stored, const Submission& submission) const;
    /// For a result that is known to be of this very submission: whether it has a score, from the
    /// tests, the tools and the limits of now. A timeout or a compile error may be current too.
    bool is_current(const Result& stored, const Submission& submission) const;

private:
    /// The exercise as it is judged in one language, with that language's limits.
    struct Lane {
        Lane(const Pipeline& pipeline, const Workshop& workshop, const Language& language);

        judge::PreparedExercise prepared;
        std::unique_ptr<explain::Explainer> explainer;  // Null if nothing is to be explained.
    };

    const Lane& lane_for(const Submission& submission) const;
    const Lane& lane_of(const Language& language) const;

    Exercise written_;
    PipelineOptions options_;
    Lane first_;
    mutable Memo<std::unique_ptr<Lane>> others_;
};

}  // namespace grader::pipeline
