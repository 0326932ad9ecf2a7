#include "render/text/group_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "model/scoring.hpp"
#include "render/messages/catalogue.hpp"
#include "render/text/explanation.hpp"
#include "render/text/finding.hpp"
#include "render/text/text_report.hpp"

namespace grader::render {

bool has_run(const View& view) {
    return view->score && !failed_to_build(*view);
}

std::string why_not_run(const View& view) {
    return view->score ? say(in_words(Verdict::ce)) : score_in_words(*view);
}

std::string group_outcome(const GroupResult& group) {
    const Verdict verdict = verdict_of(group);
    if (verdict == Verdict::skip)
        return printable_line(say("group.skipped", {{"groups", group.unmet}}));
    const auto tally =
        Message("group.tally", {{"passed", passed_cases(group)}, {"cases", group.cases.size()}});
    if (!is_failure(verdict)) return say(tally);
    return say("group.failed", {{"verdict", in_words(verdict, group)}, {"tally", tally}});
}

std::string case_explanation(const View& view, const GroupResult& group, const CaseResult& item) {
    std::string out;
    std::vector<const Finding*> findings = findings_on(view, group, item);
    const Finding* of_group = cause_for(view, group);
    if (findings.empty() && of_group != nullptr && (of_group->group.empty() || group.hidden) &&
        of_group->verdict.value_or(item.verdict) == item.verdict)
        findings = {of_group};
    for (const Finding* finding : findings) out += finding_text(*finding, {}) + "\n";
    if (item.evidence || !item.message.empty() || !item.report.empty()) {
        out += failure_text({&group, &item}, {});
    } else {
        out += fmt::format("{}/{}: {}\n", group.name, item.name, say(in_words(item, group)));
        const auto has_input = [](const Finding* finding) { return !finding->input.empty(); };
        if (group.hidden && !view->counterexample && std::ranges::none_of(findings, has_input))
            out += paragraph(say("case.hidden"), "  ", {});
    }
    return printable(out + remark(say("label.hint"), hint_for(view, group), {}));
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
    std::string out = smallest != nullptr ? case_explanation(view, group, *smallest) : "";
    for (const FailedCase& failure : reported_failures(view)) {
        if (failure.group != &group || failure.item == smallest) continue;
        out += "\n" + printable(failure_text(failure, {}));
        for (const Finding* finding : findings_on(view, group, *failure.item))
            out += printable(finding_text(*finding, {}));
    }
    if (const std::string rules = rules_behind(view, group); !rules.empty())
        out += paragraph(rules, "", {});
    // A group that passes can have something to say too, such as a test of the student's that is
    // wrong.
    for (const Finding& finding : view->findings) {
        if (smallest == nullptr && finding.group == group.name)
            out += printable(finding_text(finding, {}));
    }
    return out;
}

}  // namespace grader::render
