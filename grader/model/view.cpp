#include "model/view.hpp"

#include <algorithm>
#include <cmath>

namespace grader {
namespace {

// All the digits of a checker's score, such as the best length over the student's, would give the
// input away.
double coarse_credit(const CaseResult& item) {
    return item.is_partly_right ? std::floor(item.partial_credit * 100 + 1e-9) / 100
                                : item.partial_credit;
}

}  // namespace

StudentView::StudentView(Result result) : View(std::move(result)) {
    for (GroupResult& group : result_.groups) {
        for (std::size_t i = 0; group.hidden && i < group.cases.size(); ++i) {
            group.cases[i] = {.name = std::to_string(i + 1),
                              .verdict = group.cases[i].verdict,
                              .partial_credit = coarse_credit(group.cases[i]),
                              .is_partly_right = group.cases[i].is_partly_right};
        }
        for (CaseResult& item : group.cases) item.judge_message.clear();
    }
    for (Finding& finding : result_.findings) {
        if (!finding.from_hidden) continue;
        finding.detail = {};
        finding.input.clear();
        finding.where.column = 0;  // A forged report could spell a value with it.
    }
    // The author's programs may have quoted hidden data in saying what went wrong.
    if (result_.reason == Reason::checker || result_.reason == Reason::suite) {
        result_.message = Message("result.tests_failed");
    }
}

StudentView StudentView::without_hidden_outcomes() const {
    Result result = result_;
    const auto fails_in_public = [&](Verdict verdict) {
        return std::ranges::any_of(result.groups, [&](const GroupResult& group) {
            return !group.hidden &&
                   std::ranges::count(group.cases, verdict, &CaseResult::verdict) > 0;
        });
    };
    std::erase_if(result.findings, [&](const Finding& finding) {
        return finding.from_hidden || (finding.verdict && !fails_in_public(*finding.verdict));
    });
    if (result.counterexample && !fails_in_public(result.counterexample->verdict))
        result.counterexample.reset();
    return StudentView(std::move(result));
}

}  // namespace grader
