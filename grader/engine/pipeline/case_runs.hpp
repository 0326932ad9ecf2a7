// The result of each case for one solution: from its build, from the cache, or from a run.
#pragma once

#include "engine/pipeline/case_work.hpp"
#include "engine/pipeline/parallel_cases.hpp"

namespace grader::pipeline {

/// One thread calls its methods, and makes every first build, so that their logs keep their order.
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
    const TestedPrograms& programs() const { return programs_; }

private:
    struct BuiltCase {
        std::unique_ptr<CaseWork> work;  // Null if nothing has to run.
        std::optional<CaseResult> result;
        bool is_offered = false;  // Then `work` is another thread's, until the result is taken.
        bool is_counted = false;
    };

    BuiltCase& built(CaseIndex index);
    void offer(CaseIndex index);
    CaseResult stored_or_run(CaseIndex index, const BuiltCase& item);
    void log_case(CaseIndex index, std::string_view why) const;

    const judge::PreparedExercise& prepared_;
    const judge::PreparedSuite& suite_;
    const judge::Solution& solution_;
    RunOptions options_;
    TestedPrograms programs_;
    std::vector<LongInput> long_inputs_;  // By group.
    std::map<std::pair<std::size_t, std::size_t>, BuiltCase> cases_;
    std::set<bool> has_finding_;             // For public cases (false), and for hidden ones.
    std::optional<ParallelCases> parallel_;  // Last, since its jobs use the rest.
};

}  // namespace grader::pipeline
