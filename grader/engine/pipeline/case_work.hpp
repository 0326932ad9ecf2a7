// The way of one case to its result: over the checked build, and then, if need be, the plain one.
#pragma once

#include "engine/pipeline/case_trials.hpp"

namespace grader::pipeline {

/// The programs of one solution. Safe to use from many threads.
class TestedPrograms {
public:
    explicit TestedPrograms(const judge::PreparedExercise& prepared) : prepared_(prepared) {}

    TestedProgram& of(const Runnable& program);
    void save_verdicts() const;
    /// Whether some case met a limit with filled memory, and none without.
    bool needed_unfilled() const;

private:
    const judge::PreparedExercise& prepared_;
    mutable std::mutex mutex_;
    std::map<Digest, TestedProgram> programs_;
};

/// Of one group, the size of the smallest input that was too long for the checks. Most later cases
/// that are half as large would be so too, and are left to the plain build.
using LongInput = std::atomic<std::uint64_t>;

/// Each build keeps its own verdicts in the cache. Used by one thread at a time, and all that it is
/// given by reference must outlive it.
class CaseWork {
public:
    /// The build has a program.
    CaseWork(const judge::PreparedExercise& prepared, const judge::Solution& solution,
             const RunOptions& options, TestedPrograms& programs, LongInput& long_input,
             CaseIndex index, judge::CaseBuild build);

    /// Each gives nothing if it would take more: any run, or more than a part of the time limit.
    std::optional<CaseResult> stored();
    std::optional<CaseResult> short_try();
    CaseResult full_run();

    /// Call it on each case's result in the order of scoring, which alone then decides what is
    /// checked, whatever ran ahead.
    CaseResult counted(CaseResult result);
    /// For a case that has passed, and was `doubtful` or `partly` checked.
    std::vector<Finding> settle_doubt();

private:
    using Runner = std::function<std::optional<CaseOutcome>()>;

    std::optional<CaseResult> result_by(const Runner& checked_run, const Runner& plain_run);
    std::optional<CaseResult> stored_or_run(const judge::CaseBuild& build,
                                            const std::vector<Digest>& identity, const Runner& run);
    bool is_checked() const;
    Runner checked_run();
    CaseTrials& trials();

    const judge::PreparedExercise& prepared_;
    const judge::PreparedGroup& group_;
    const judge::Solution& solution_;
    const RunOptions& options_;
    TestedPrograms& programs_;
    LongInput& long_input_;
    CaseIndex index_;
    judge::CaseBuild build_;
    Lazy<judge::CaseBuild> plain_;
    std::vector<Digest> identity_;
    std::vector<Digest> checked_identity_;
    std::uint64_t input_size_ = 0;
    std::optional<CaseResult> check_;
    bool is_check_final_ = true;  // No clock has ended it.
    std::optional<CaseResult> plain_result_;
    std::optional<CaseTrials> trials_;
};

}  // namespace grader::pipeline
