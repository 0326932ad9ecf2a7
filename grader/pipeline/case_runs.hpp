// The result of each case for one solution: from its build, from the cache, or from a run.
#pragma once

#include "judge/verdict_cache.hpp"
#include "pipeline/parallel_cases.hpp"

namespace grader::pipeline {

struct RunOptions {
    bool runs_alone = false;
    bool in_parallel = false;
    /// Told, on any thread, of a run that has failed or looks as if it will time out.
    std::function<void(CaseIndex, Verdict)> on_failure;
};

/// One thread calls its methods, and makes every graded build, so that their logs keep their order.
class CaseRuns {
public:
    /// Both must outlive it. For as long as it lives, the solution can ask it for results.
    CaseRuns(const judge::PreparedExercise& prepared, judge::Solution& solution,
             RunOptions options);
    CaseRuns(const CaseRuns&) = delete;
    CaseRuns& operator=(const CaseRuns&) = delete;
    ~CaseRuns();

    /// For a case that scoring has come to.
    CaseResult scored(CaseIndex index);
    void save_verdicts() const;
    /// Whether some case met a limit with filled memory, and none without.
    bool needed_unfilled() const { return needed_unfilled_; }

private:
    // It is put in the sandbox only once some case has to run.
    struct TestedProgram {
        TestedProgram(const judge::PreparedExercise& prepared, const store::Blob& binary);

        judge::VerdictCache verdicts;
        Lazy<toolchain::Program> program;
        Memo<toolchain::Program> unfilled;
        Memo<std::set<std::size_t>> joint_runs;
        std::atomic<bool> is_slow = false;  // It has met a limit without filled memory too.
    };
    struct BuiltCase {
        judge::CaseBuild build;
        TestedProgram* tested = nullptr;  // Null if the build has the result.
        std::vector<Digest> identity;
        std::optional<CaseResult> result;
    };

    BuiltCase& built(CaseIndex index);
    void offer(CaseIndex index);
    CaseResult result_of(CaseIndex index);
    CaseResult stored_or_run(CaseIndex index, const BuiltCase& item);
    CaseJob job_for(CaseIndex index, const BuiltCase& item) const;
    const toolchain::Program& program_for(const judge::Trial& trial, CaseIndex index,
                                          const BuiltCase& item) const;
    bool passes_with_the_rest(const judge::Trial& trial, CaseIndex index,
                              const BuiltCase& item) const;
    judge::TrialOutcome run_trial(const judge::Trial& trial, CaseIndex index, const BuiltCase& item,
                                  bool& is_large) const;
    CaseResult assess(const sandbox::Run& run, CaseIndex index, const BuiltCase& item) const;
    void log_case(CaseIndex index, std::string_view why) const;

    const judge::PreparedExercise& prepared_;
    const judge::PreparedSuite& suite_;
    std::size_t case_count_;
    judge::Solution& solution_;
    RunOptions options_;
    mutable std::atomic<bool> needed_unfilled_ = false;
    std::map<Digest, TestedProgram> programs_;
    std::map<std::pair<std::size_t, std::size_t>, BuiltCase> cases_;
    std::optional<ParallelCases> parallel_;  // Last, since its jobs use the rest.
};

}  // namespace grader::pipeline
