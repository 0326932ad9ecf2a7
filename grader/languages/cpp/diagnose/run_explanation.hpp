// Explaining the runs that one solution failed: which to look at, in what order, and what counts as
// a cause.
#pragma once

#include "engine/explain/diagnosis.hpp"
#include "languages/cpp/diagnose/slow/slowness.hpp"
#include "languages/cpp/diagnose/wrong/causes.hpp"

namespace grader::cpp {

class RunExplanation {
public:
    /// All must outlive it.
    RunExplanation(const judge::PreparedExercise& prepared, const Sanitizer& sanitizer,
                   const SlownessFinder& slowness_finder, explain::Inquest& inquest)
        : prepared_(prepared),
          sanitizer_(sanitizer),
          slowness_finder_(slowness_finder),
          inquest_(inquest) {}

    /// Gives the inquest its findings and its counterexample.
    void run();

private:
    using RanCase = explain::RanCase;
    using Checked = std::shared_ptr<const CheckedProgram>;

    void explain_slowness(const RanCase& failure);
    void search_and_check();
    void look_for_faults(const Checked& checked);
    Trials trials() const;
    void rank_findings();

    const judge::PreparedExercise& prepared_;
    const Sanitizer& sanitizer_;
    const SlownessFinder& slowness_finder_;
    explain::Inquest& inquest_;
    const judge::PreparedSuite& suite_ = prepared_.suite();
    const std::vector<RanCase>& failed_ = inquest_.failed;
    std::vector<Finding>& findings_ = inquest_.findings;
    std::optional<Counterexample>& counterexample_ = inquest_.counterexample;
    std::optional<RanCase> slow_case_;
    Slowness slowness_;
};

}  // namespace grader::cpp
