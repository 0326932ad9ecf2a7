// One program's verdicts from earlier runs, so that editing a case reruns that case alone.
#pragma once

#include <map>

#include "engine/judge/prepared_exercise.hpp"

namespace grader::judge {

/// Safe to use from many threads.
class VerdictCache {
public:
    /// With the option `fresh` it starts empty, and what it learns replaces what was known.
    VerdictCache(const PreparedExercise& prepared, const Runnable& program);

    /// `identity` is what PreparedGroup::identify gives.
    std::optional<CaseResult> find(const std::vector<Digest>& identity) const;
    void add(const std::vector<Digest>& identity, const CaseResult& result);

    void save() const;

private:
    const store::Cache& cache_;
    Digest key_;
    mutable std::mutex mutex_;
    std::map<Digest, CaseResult> results_;
    bool changed_;
};

}  // namespace grader::judge
