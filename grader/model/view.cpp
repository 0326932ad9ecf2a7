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

View View::for_student(Result result) {
    for (GroupResult& group : result.groups) {
        for (std::size_t i = 0; group.hidden && i < group.cases.size(); ++i) {
            group.cases[i] = {.name = std::to_string(i + 1),
                              .verdict = group.cases[i].verdict,
                              .partial_credit = coarse_credit(group.cases[i]),
                              .is_partly_right = group.cases[i].is_partly_right};
        }
        for (CaseResult& item : group.cases) item.judge_message.clear();
    }
    for (Finding& finding : result.findings) {
        if (!finding.from_hidden) continue;
        finding.detail = {};
        finding.input.clear();
        finding.where.column = 0;  // A forged report could spell a value with it.
    }
    // The author's programs may have quoted hidden data in saying what went wrong.
    if (result.reason == Reason::checker || result.reason == Reason::suite) {
        result.message = Message("result.tests_failed");
    }
    return View(std::move(result));
}

View View::without_hidden_outcomes() const {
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
    return View(std::move(result));
}

View View::without_name() const {
    View view = *this;
    view.result_.name.clear();
    return view;
}

View View::revealed(Result result) {
    for (GroupResult& group : result.groups) {
        for (CaseResult& item : group.cases) {
            if (!item.judge_message.empty())
                item.message += Message("case.for_instructor", {{"said", item.judge_message}});
        }
    }
    return View(std::move(result));
}

}  // namespace grader
