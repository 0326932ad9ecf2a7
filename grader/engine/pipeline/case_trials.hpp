// The runs that one case of one program takes, from a short try to its verdict.
#pragma once

#include "engine/judge/verdict_cache.hpp"

namespace grader::pipeline {

struct CaseOutcome {
    CaseResult result;
    bool is_final = true;  // As in judge::SettledRun.
};

struct RunOptions {
    bool runs_alone = false;
    bool wants_times = false;
    bool in_parallel = false;
    /// Told, on any thread, of a run that has failed or looks as if it will time out.
    std::function<void(CaseIndex, Verdict)> on_failure;
};

/// A graded program, with what its cases share. It is put in the sandbox only once one has to run.
struct TestedProgram {
    TestedProgram(const judge::PreparedExercise& prepared, const Runnable& runnable);

    /// Another fill seldom changes anything, so one run tries it on all the cases of a program.
    bool passes_with_the_rest(const judge::PreparedGroup& group, CaseIndex index,
                              unsigned char fill,
                              const std::function<Invocation(const Invocation&)>& filled);

    judge::VerdictCache verdicts;
    Lazy<Program> program;
    Memo<Program> unfilled;
    Memo<std::set<std::size_t>> joint_runs;
    std::atomic<bool> is_slow = false;          // It has met a limit without filled memory too.
    std::atomic<bool> needed_unfilled = false;  // It has met one with filled memory alone.
};

/// Used by one thread at a time. All that it is given must outlive it.
class CaseTrials {
public:
    CaseTrials(const judge::PreparedExercise& prepared, const judge::Solution& solution,
               const RunOptions& options, CaseIndex index, const judge::CaseBuild& build,
               TestedProgram& tested);

    /// Nothing if the case needs more than a part of its time limit.
    std::optional<CaseOutcome> short_try();
    CaseOutcome full_run();

private:
    judge::TrialOutcome judged();
    judge::TrialOutcome outcome_of(const judge::Trial& trial);
    judge::TrialOutcome run(const judge::Trial& trial);
    bool passes_with_the_rest(const judge::Trial& trial) const;
    const Program& program_for(const judge::Trial& trial) const;
    CaseResult assess(const sandbox::Run& run) const;

    const judge::PreparedExercise& prepared_;
    const judge::PreparedGroup& group_;
    const judge::Solution& solution_;
    const RunOptions& options_;
    CaseIndex index_;
    const judge::CaseBuild& build_;
    TestedProgram& tested_;
    std::optional<judge::TrialOutcome> short_try_;
    bool runs_alone_;
    std::string other_setting_;  // As in judge::LuckChecks, once the case has failed without it.
};

}  // namespace grader::pipeline
