// The way of one submission from its files to its result. Every command that grades goes this way.
#pragma once

#include "engine/explain/explainer.hpp"
#include "engine/pipeline/stored_results.hpp"

namespace grader::pipeline {

struct PipelineOptions {
    judge::JudgeOptions judging;
    bool explain = false;
    std::function<void(const std::string&)> notify;  // Gets remarks on explaining, for the user.
};

struct GradeRequest {
    /// That case alone runs, for its share of its group's points.
    std::optional<CaseIndex> only;
    const ResultStore* store = nullptr;  // Gets the result.
    bool reuses_stored = true;           // The store's earlier result, if it still holds.
    /// For `verify`: every run is alone on the machine, or only the first failure in behaviour is
    /// looked for, and the cases after it are skipped.
    bool runs_alone = false;
    bool stops_at_failure = false;
    /// For `check`: somebody waits for this one result, so it may use every job.
    bool is_awaited = false;
    std::function<void(const GroupResult&)> on_group;  // Told of each as it ends.
};

/// For one exercise; safe to use from many threads.
class Pipeline {
public:
    Pipeline(cpp::Toolchain& toolchain, const Exercise& exercise, const PipelineOptions& options);

    const judge::PreparedExercise& prepared() const { return prepared_; }
    const Exercise& exercise() const { return prepared_.exercise(); }
    cpp::Toolchain& toolchain() const { return prepared_.toolchain(); }

    /// A fault of the machine gives `not_graded`. A broken exercise throws InputError.
    Result grade(const Submission& submission, const GradeRequest& request = {}) const;

private:
    judge::PreparedExercise prepared_;
    std::optional<explain::Explainer> explainer_;
};

}  // namespace grader::pipeline
