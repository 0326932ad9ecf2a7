// Explaining the runs that one solution failed: which to look at, in what order, and what counts as
// a cause.
#pragma once

#include "engine/explain/explainer.hpp"
#include "engine/explain/wrong/causes.hpp"

namespace grader::explain {

class RunExplanation {
public:
    /// All must outlive it.
    RunExplanation(const Explainer& explainer, const Result& result, const cpp::Build& build,
                   const judge::Solution& solution, const std::shared_future<void>& ahead);

    /// False if some step had to be left out.
    bool run();

    std::vector<Finding> findings;
    std::optional<Counterexample> counterexample;

private:
    struct RanCase {
        CaseIndex index;
        Verdict verdict;
        bool is_hidden;
        Bytes size;  // Of its input.
        std::optional<std::string> output;
    };
    using Checked = std::shared_ptr<const CheckedProgram>;

    void explain_slowness(const RanCase& failure);
    void search_and_check();
    bool needs_conversation() const;
    void look_for_faults(const Checked& checked);
    Trials trials() const;
    void rank_findings();
    void attempt(const std::function<void()>& step);

    const Explainer& explainer_;
    const judge::PreparedSuite& suite_;
    const cpp::Build& build_;
    const judge::Solution& solution_;
    const std::shared_future<void>& ahead_;
    std::vector<RanCase> failed_;  // Public ones first, and then the shortest.
    std::vector<RanCase> passed_;  // Plain ones, the shortest first.
    std::optional<RanCase> slow_case_;
    Slowness slowness_;
    bool is_whole_ = true;
};

}  // namespace grader::explain
