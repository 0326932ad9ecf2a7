// Which cases run, and what their verdicts are worth.
#pragma once

#include <functional>

#include "model/result.hpp"

namespace grader {

struct CaseIndex {
    std::size_t group = 0;
    std::size_t item = 0;
};

/// All the cases of a suite, in file order.
std::vector<CaseIndex> case_indexes(const Suite& suite);

/// The suite must have such a case.
CaseIndex index_of(const Suite& suite, const std::string& group_name, const std::string& case_name);

/// A suite of that case alone, worth its share of its group's points.
Suite narrowed_to(const Suite& suite, CaseIndex index);

/// Scores the groups in order. `judge` is called, in order, only for the cases that count:
/// not in a group whose needs are unmet, nor after the first failure of a group whose scoring is
/// not `each`.
std::vector<GroupResult> score_groups(const Suite& suite,
                                      const std::function<CaseResult(CaseIndex)>& judge,
                                      const std::function<void(const GroupResult&)>& on_group = {});

/// Whether a result's scores and verdict are those that its cases' verdicts earn in this suite.
bool adds_up(const Result& result, const Suite& suite);

/// The groups of a submission that could not be run: every case SKIP, every score 0.
std::vector<GroupResult> skip_groups(const Suite& suite);

constexpr bool is_failure(Verdict verdict) {
    return verdict != Verdict::ac && verdict != Verdict::skip;
}

/// The first failure's verdict; AC if all cases passed, and otherwise SKIP.
Verdict verdict_of(const GroupResult& group);
/// The first failure's verdict, in file order, or AC.
Verdict verdict_of(const std::vector<GroupResult>& groups);

/// Whether the submission as a whole does not compile, so that no case has a verdict. Where the
/// tests are programs of their own, only their cases are CE.
bool failed_to_build(const Result& result);

std::size_t passed_cases(const GroupResult& group);
Points total_score(const std::vector<GroupResult>& groups);
Points max_score(const Suite& suite);

}  // namespace grader
