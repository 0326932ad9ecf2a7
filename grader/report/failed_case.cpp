#include "report/failed_case.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "model/scoring.hpp"

namespace grader::report {

std::optional<FailedCase> smallest_failure(const View& view) {
    std::optional<FailedCase> smallest;
    for (const GroupResult& group : view->groups) {
        for (const CaseResult& item : group.cases) {
            if (!is_failure(item.verdict) || !item.evidence) continue;
            if (!smallest || item.evidence->input_size < smallest->item->evidence->input_size)
                smallest = FailedCase{&group, &item};
        }
    }
    return smallest;
}

bool repeats(const Counterexample& counterexample, const FailedCase& failure) {
    const Excerpt& input = failure.item->evidence->input;
    return !input.cut_after && trim(input.text) == trim(printable(counterexample.input));
}

std::string rerun_command(std::string_view command, const FailedCase& failure) {
    return fmt::format("{} --case {}", command, shell_quote(failure.name()));
}

std::vector<GroupHint> distinct_hints(const View& view) {
    std::vector<GroupHint> hints;
    for (const GroupResult& group : view->groups) {
        const std::string text(trim(group.hint));
        if (text.empty()) continue;
        auto known = std::ranges::find(hints, text, &GroupHint::text);
        if (known == hints.end()) known = hints.insert(known, {text, {}});
        known->groups.push_back(group.name);
    }
    return hints;
}

bool is_explained(Verdict verdict, const View& view) {
    return verdict == Verdict::re && !view->findings.empty() &&
           view->findings.front().where.line > 0 && !view->findings.front().from_hidden;
}

}  // namespace grader::report
