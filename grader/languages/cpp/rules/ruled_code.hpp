// The code that `forbid` and `warnings` groups judge, and whether it can earn their points.
#pragma once

#include "engine/judge/group_kind.hpp"
#include "engine/language/language.hpp"
#include "languages/cpp/rules/own_warnings.hpp"

namespace grader::cpp {

/// The files that rules apply to, without strays that lie beside them, and with the function that a
/// driver calls, since that call may use a template.
BuildRequest ruled_code(const judge::SuiteContext& suite, const judge::Solution& solution);
/// Those of all groups, or of the public ones.
std::vector<Harness> harnesses_in(const judge::SuiteContext& suite, Scope scope);

/// Text that is no attempt at the exercise breaks no rule, and has not earned anything by that.
class AttemptCheck {
public:
    explicit AttemptCheck(const judge::SuiteContext& suite);

    /// The failure of a solution that lacks a file, does not compile, builds into none of the
    /// exercise's programs, or is still the starter. `compiled` is its ruled_code's, if at hand.
    std::optional<CaseResult> failure_of(const judge::Solution& solution,
                                         judge::CaseResults& others,
                                         const OwnWarnings* compiled = nullptr) const;

    Digest identity() const { return hash_of_sources(starter_); }

private:
    const judge::SuiteContext& suite_;
    std::vector<SourceFile> starter_;
};

}  // namespace grader::cpp
