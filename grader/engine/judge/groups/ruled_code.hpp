// The code that `forbid` and `warnings` groups judge, and whether it can earn their points.
#pragma once

#include "engine/judge/group_kind.hpp"
#include "languages/cpp/rules/own_warnings.hpp"

namespace grader::judge {

/// Its own code, with the function that a driver calls, since that call may use a template.
cpp::BuildRequest ruled_code(const Solution& solution);

/// Those of all groups, or of the public ones.
std::vector<cpp::Harness> harnesses_in(const SuiteContext& suite, Scope scope);

/// Text that is no attempt at the exercise breaks no rule, and has not earned anything by that.
class AttemptCheck {
public:
    explicit AttemptCheck(const SuiteContext& suite);

    /// The failure of a solution that lacks a file, does not compile, builds into none of the
    /// exercise's programs, or is still the starter. `compiled` is its ruled_code's, if at hand.
    std::optional<CaseResult> failure_of(const Solution& solution,
                                         const cpp::OwnWarnings* compiled = nullptr) const;

    Digest identity() const { return hash_of_sources(starter_); }

private:
    const SuiteContext& suite_;
    std::vector<SourceFile> starter_;
};

}  // namespace grader::judge
