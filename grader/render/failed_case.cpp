#include "render/failed_case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "model/scoring.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::render {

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
    std::vector<FailedCase> failures;
    for (const GroupResult& group : view->groups) {
        // A conversation with an interactor is long, so one is enough.
        const bool has_conversation = group.style == CaseStyle::outputs &&
                                      std::ranges::any_of(group.cases, [](const CaseResult& item) {
                                          return item.cpu && !item.report.empty();
                                      });
        const std::size_t most_of_a_group = has_conversation ? 1 : 3;
        std::size_t count = 0;
        const bool has_own_failure = std::ranges::any_of(group.cases, [](const CaseResult& item) {
            return is_failure(item.verdict) && item.cpu;
        });
        for (const CaseResult& item : group.cases) {
            const auto says_the_same = [&](const FailedCase& other) {
                return other.item->message == item.message && other.item->report == item.report;
            };
            const bool has_finding = !findings_on(view, group, item).empty();
            // One that only repeats another group's verdict was not run. It is worth a word only
            // where a student would otherwise look for a leak.
            const bool is_repeated =
                group.style == CaseStyle::reruns && !item.cpu && (count > 0 || has_own_failure);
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

Message message_of(const CaseResult& item) {
    if (item.judge_message.empty()) return item.message;
    return item.message + Message("case.for_instructor", {{"said", item.judge_message}});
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

bool fails_only_unseen(const View& view) {
    const auto fails_in_public = [](const GroupResult& group) {
        return !group.hidden && is_failure(verdict_of(group));
    };
    return view->verdict != Verdict::ac && std::ranges::none_of(view->groups, fails_in_public) &&
           !smallest_failure(view) && !view->counterexample && reported_failures(view).empty() &&
           std::ranges::all_of(view->findings,
                               [](const Finding& one) { return one.input.empty(); });
}

std::string title_of(const Counterexample& counterexample) {
    return counterexample.input.size() <= largest_small_input.count ? say("heading.small_input")
                                                                    : say("heading.larger_input");
}

std::string rerun_command(std::string_view command, const FailedCase& failure) {
    return fmt::format("{} --case {}", command, shell_quote(failure.name()));
}

bool is_overall_cause(const Finding& finding) {
    return !finding.also_seen && finding.group.empty();
}

const Finding* cause_for(const View& view, const GroupResult& group) {
    const Finding* best = nullptr;
    for (const Finding& finding : view->findings) {
        if (finding.also_seen) continue;
        if (finding.group == group.name) return &finding;
        const bool fits =
            finding.kind == FindingKind::compile_error
                ? verdict_of(group) == Verdict::ce
                : group.style == CaseStyle::outputs &&
                      finding.verdict.value_or(verdict_of(group)) == verdict_of(group);
        if (!finding.group.empty() || !fits) continue;
        if (best == nullptr ||
            (best->from_hidden != group.hidden && finding.from_hidden == group.hidden))
            best = &finding;
    }
    return best;
}

std::string hint_for(const View& view, const GroupResult& group) {
    constexpr std::array slips = {FindingKind::uninitialised, FindingKind::never_ends,
                                  FindingKind::end_of_input,  FindingKind::warning,
                                  FindingKind::slow_streams,  FindingKind::slow_copying};
    // A hidden case has no message to say so.
    const bool may_repeat_a_failure =
        group.style == CaseStyle::reruns && group.hidden && is_failure(verdict_of(group)) &&
        std::ranges::any_of(view->groups, [](const GroupResult& other) {
            return runs_solution(other.style) && is_failure(verdict_of(other));
        });
    if (may_repeat_a_failure)
        return std::string(trim(say(Message("group.must_pass_first") + group.hint)));
    const Finding* cause = group.style == CaseStyle::outputs ? cause_for(view, group) : nullptr;
    return cause != nullptr && std::ranges::count(slips, cause->kind) > 0
               ? ""
               : std::string(trim(say(group.hint)));
}

std::string rules_behind(const View& view, const GroupResult& group) {
    if (!is_failure(verdict_of(group))) return {};
    std::vector<std::string> rules;
    if (group.is_all_or_nothing && group.cases.size() > 1 && group.max_score > Points{} &&
        verdict_of(group) != Verdict::ce)
        rules.emplace_back(say("group.all_or_nothing"));
    const auto has = [&](Verdict verdict) {
        return view->record && group.style != CaseStyle::reruns &&
               std::ranges::count(group.cases, verdict, &CaseResult::verdict) > 0;
    };
    if (has(Verdict::tle))
        rules.push_back(say("group.time_limit", {{"limit", to_string(view->record->limits.time)}}));
    if (has(Verdict::mle))
        rules.push_back(
            say("group.memory_limit", {{"limit", to_string(view->record->limits.memory)}}));
    if (has(Verdict::ole))
        rules.push_back(
            say("group.output_limit", {{"limit", to_string(view->record->limits.output)}}));
    return join(rules, " ");
}

std::vector<GroupHint> distinct_hints(const View& view) {
    std::vector<GroupHint> hints;
    for (const GroupResult& group : view->groups) {
        const std::string text = hint_for(view, group);
        if (text.empty()) continue;
        auto known = std::ranges::find(hints, text, &GroupHint::text);
        if (known == hints.end()) known = hints.insert(known, {text, {}});
        known->groups.push_back(group.name);
    }
    return hints;
}

bool is_explained(Verdict verdict, const View& view) {
    return verdict == Verdict::re &&
           std::ranges::any_of(view->findings, [&](const Finding& finding) {
               return is_overall_cause(finding) && finding.verdict.value_or(verdict) == verdict &&
                      finding.where.line > 0 && !finding.from_hidden &&
                      finding.kind != FindingKind::compile_error;
           });
}

bool finding_says_it_all(const Result& result) {
    return !result.findings.empty() && (result.message.id == "build.does_not_compile" ||
                                        result.message.id == "build.must_define");
}

}  // namespace grader::render
