// The result of each case for one solution: from its build, from the cache, or from a run.
#pragma once

#include "engine/pipeline/case_trials.hpp"

namespace grader::pipeline {

/// One thread calls its methods, and makes every graded build, so that their logs keep their order.
class CaseRuns final : public judge::CaseResults {
public:
    /// Both must outlive it.
    CaseRuns(const judge::PreparedExercise& prepared, const judge::Solution& solution,
             RunOptions options);
    CaseRuns(const CaseRuns&) = delete;
    CaseRuns& operator=(const CaseRuns&) = delete;

    /// For a case that scoring has come to.
    CaseResult scored(CaseIndex index);
    CaseResult result_of(CaseIndex index) override;
    void save_verdicts() const;
    /// Whether some case met a limit with filled memory, and none without.
    bool needed_unfilled() const;

private:
    struct BuiltCase {
        judge::CaseBuild build;
        TestedProgram* tested = nullptr;  // Null if the build has the result.
        std::vector<Digest> identity;
        std::optional<CaseResult> result;
    };

    BuiltCase& built(CaseIndex index);
    void offer(CaseIndex index);

    CaseResult stored_or_run(CaseIndex index, const BuiltCase& item);
    CaseJob job_for(CaseIndex index, const BuiltCase& item) const;
    void log_case(CaseIndex index, std::string_view why) const;

    const judge::PreparedExercise& prepared_;
    const judge::PreparedSuite& suite_;
    const judge::Solution& solution_;
    RunOptions options_;
    std::map<Digest, TestedProgram> programs_;
    std::map<std::pair<std::size_t, std::size_t>, BuiltCase> cases_;
    std::optional<ParallelCases> parallel_;  // Last, since its jobs use the rest.
};

}  // namespace grader::pipeline
