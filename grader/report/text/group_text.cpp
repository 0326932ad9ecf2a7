#include "report/text/group_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "model/scoring.hpp"
#include "report/text/explanation.hpp"
#include "report/text/finding.hpp"
#include "report/text/text_report.hpp"

namespace grader::report {

bool has_run(const View& view) {
    return view->score && view->verdict != Verdict::ce;
}

std::string why_not_run(const View& view) {
    return view->score ? in_words(Verdict::ce) : score_in_words(*view);
}

std::string group_outcome(const GroupResult& group) {
    const Verdict verdict = verdict_of(group);
    if (verdict == Verdict::skip)
        return printable_line("skipped: needs " + join(group.unmet, ", "));
    return fmt::format("{}{} of {} passed", is_failure(verdict) ? in_words(verdict) + ", " : "",
                       passed_cases(group), group.cases.size());
}

const Finding* finding_for(const View& view, const GroupResult& group) {
    if (view->findings.empty()) return nullptr;
    const auto alike = std::ranges::find(view->findings, group.hidden, &Finding::from_hidden);
    return alike == view->findings.end() ? &view->findings.front() : &*alike;
}

std::string case_explanation(const View& view, const GroupResult& group, const CaseResult& item) {
    std::string out;
    if (const Finding* finding = finding_for(view, group)) out = finding_text(*finding, {}) + "\n";
    if (item.evidence) {
        out += failure_text({&group, &item}, {});
    } else {
        out += fmt::format("{}/{}: {}\n", group.name, item.name, in_words(item.verdict));
        if (group.hidden) out += "  The case is hidden, so no input is shown.\n";
    }
    if (!trim(group.hint).empty()) out += remark("hint", trim(group.hint), {});
    return printable(out);
}

std::string group_explanation(const View& view, const GroupResult& group) {
    const auto size = [](const CaseResult& item) {
        return item.evidence ? item.evidence->input_size : Bytes{UINT64_MAX};
    };
    const CaseResult* smallest = nullptr;
    for (const CaseResult& item : group.cases) {
        if (is_failure(item.verdict) && (smallest == nullptr || size(item) < size(*smallest)))
            smallest = &item;
    }
    return smallest != nullptr ? case_explanation(view, group, *smallest) : "";
}

}  // namespace grader::report
