// One program's verdicts from earlier runs, so that editing a case reruns that case alone.
#pragma once

#include <map>

#include "judge/prepared_suite.hpp"

namespace grader::judge {

class VerdictCache {
public:
    /// With `fresh`, it starts empty, and what it learns replaces what was known.
    VerdictCache(const AuthorTools& tools, const PreparedSuite& suite, const store::Blob& program,
                  bool fresh);

    /// The stored result, or else that of a run.
    CaseResult result_of(const PreparedCase& item);

    void save() const;

private:
    const AuthorTools& tools_;
    Lazy<toolchain::Program> program_;
    Digest key_;
    std::map<std::string, CaseResult> results_;  // By the hashes of the input and the answer.
    bool changed_;
};

/// All that a program's results depend on, other than the case: for cache keys.
Digest conditions_of(const AuthorTools& tools, const PreparedSuite& suite, const store::Blob& program);

}  // namespace grader::judge
