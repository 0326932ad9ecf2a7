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

std::vector<FailedCase> reported_failures(const View& view) {
    constexpr std::size_t most_of_a_group = 3;
    std::vector<FailedCase> failures;
    for (const GroupResult& group : view->groups) {
        std::size_t count = 0;
        for (const CaseResult& item : group.cases) {
            const auto says_the_same = [&](const FailedCase& other) {
                return other.item->message == item.message && other.item->report == item.report;
            };
            const bool has_finding = !findings_on(view, group, item).empty();
            // One that only repeats another group's verdict was not run, and has nothing to add.
            const bool is_repeated = group.kind == "memory" && !item.cpu;
            if (!is_failure(item.verdict) || item.evidence ||
                (item.message.empty() && item.report.empty()) || is_repeated ||
                (!has_finding && std::ranges::any_of(failures, says_the_same)) ||
                ++count > most_of_a_group)
                continue;
            failures.push_back({&group, &item});
        }
    }
    return failures;
}

std::vector<const Finding*> findings_on(const View& view, const GroupResult& group,
                                        const CaseResult& item) {
    std::vector<const Finding*> findings;
    for (const Finding& finding : view->findings) {
        if (finding.group == group.name &&
            finding.case_number == static_cast<std::size_t>(&item - group.cases.data()) + 1)
            findings.push_back(&finding);
    }
    return findings;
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
           view->findings.front().where.line > 0 && !view->findings.front().from_hidden &&
           view->findings.front().kind != FindingKind::compile_error &&
           view->findings.front().group.empty();
}

}  // namespace grader::report
