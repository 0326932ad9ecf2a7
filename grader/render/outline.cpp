#include "render/outline.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <span>

#include "base/text.hpp"
#include "model/finding_at.hpp"
#include "model/scoring.hpp"

namespace grader::render {
namespace {

bool has_failed(const GroupResult& group) {
    return is_failure(verdict_of(group));
}

// A cause that is about the whole program, and not about one case.
bool is_overall_cause(const Finding& finding) {
    return !finding.also_seen && finding.group.empty();
}

FailedRun run_of(const GroupResult& group, const CaseResult& item) {
    return {.name = group.name + "/" + item.name,
            .verdict = item.verdict,
            .outcome = item.evidence ? in_words(item) : in_words(item, group),
            .message = message_of(item),
            .report = item.report,
            .evidence = item.evidence};
}

// The failing case with the shortest input, the first of equals.
std::optional<FailedRun> smallest_run(std::span<const GroupResult> groups) {
    std::optional<FailedRun> smallest;
    for (const GroupResult& group : groups) {
        for (const CaseResult& item : group.cases) {
            if (is_failure(item.verdict) && item.evidence &&
                (!smallest || item.evidence->input_size < smallest->evidence->input_size))
                smallest = run_of(group, item);
        }
    }
    return smallest;
}

// The smallest case and then the counterexample, without what the first has already said.
std::vector<FailedRun> runs_with_inputs(const Result& result) {
    std::vector<FailedRun> runs;
    if (const auto smallest = smallest_run(result.groups)) runs.push_back(*smallest);
    if (!result.counterexample) return runs;
    FailedRun small = render::run_of(*result.counterexample);
    if (!runs.empty()) {
        Evidence& shown = *runs[0].evidence;
        if (!shown.input.cut_after &&
            trim(shown.input.text) == trim(printable(result.counterexample->input))) {
            runs[0].is_for_pasting = true;
            if (shown.witness.empty()) shown.witness = result.counterexample->witness;
            return runs;
        }
        if (small.message == runs[0].message) small.message = {};
    }
    runs.push_back(small);
    return runs;
}

// The author's hint is about the method, so it is left out where the cause is some other slip.
Message hint_for(const View& view, const GroupResult& group) {
    constexpr std::array slips = {FindingKind::uninitialised, FindingKind::never_ends,
                                  FindingKind::end_of_input,  FindingKind::warning,
                                  FindingKind::slow_streams,  FindingKind::slow_copying};
    const auto fails_a_run = [](const GroupResult& other) {
        return runs_solution(other.style) && has_failed(other);
    };
    // It may only repeat another group's failure, and a hidden case has no message to say so.
    if (group.style == CaseStyle::reruns && group.hidden && has_failed(group) &&
        std::ranges::any_of(view->groups, fails_a_run))
        return Message("group.must_pass_first") + group.hint;
    const Finding* cause = group.style == CaseStyle::outputs ? cause_for(view, group) : nullptr;
    return cause != nullptr && std::ranges::count(slips, cause->kind) > 0 ? Message() : group.hint;
}

// Each hint once, in file order.
std::vector<Hint> hints_for(const View& view, std::span<const GroupResult> groups) {
    const bool names_groups = std::ranges::count_if(groups, has_failed) > 1;
    std::vector<Hint> hints;
    for (const GroupResult& group : groups) {
        const Message text = hint_for(view, group);
        if (text.empty()) continue;
        auto known = std::ranges::find(hints, text, &Hint::text);
        if (known == hints.end()) known = hints.insert(known, {text});
        if (names_groups) known->groups.push_back(group.name);
    }
    return hints;
}

// Puts an outline together, and sees that nothing is told twice.
class Outliner {
public:
    using Parts = std::vector<Outline::Part>;

    explicit Outliner(const View& view) : view_(view) {}

    Outline outline;

    void add(Parts section) {
        if (!section.empty()) outline.sections.push_back(std::move(section));
    }

    void add_to_last(Outline::Part part) {
        if (outline.sections.empty()) outline.sections.emplace_back();
        outline.sections.back().push_back(std::move(part));
    }

    /// The findings that fit and say something new. They count as told from here on.
    Parts take_findings(const std::function<bool(const Finding&)>& fits) {
        constexpr std::size_t most = 8;
        Parts parts;
        for (const Finding& finding : view_->findings) {
            const auto is_same = [&](const Finding* other) {
                return is_same_line(other->where, finding.where) &&
                       other->message == finding.message;
            };
            if (told_.size() == most || !fits(finding) || std::ranges::any_of(told_, is_same))
                continue;
            told_.push_back(&finding);
            parts.emplace_back(finding);
        }
        return parts;
    }

    void add_findings(const std::function<bool(const Finding&)>& fits) {
        for (const Outline::Part& finding : take_findings(fits)) add({finding});
    }

    void add_run(FailedRun run, Parts findings = {}) {
        // A crash's message guesses at causes, which would argue with one that was seen.
        const auto explains = [&](const Finding* cause) {
            return is_overall_cause(*cause) &&
                   cause->verdict.value_or(Verdict::re) == Verdict::re && cause->where.line > 0 &&
                   !cause->from_hidden && cause->kind != FindingKind::compile_error;
        };
        if (run.verdict == Verdict::re && run.evidence && std::ranges::any_of(told_, explains))
            run.message = {};
        runs_.push_back(run);
        findings.emplace(findings.begin(), std::move(run));
        add(std::move(findings));
    }

    Parts take_findings_on(const GroupResult& group, const CaseResult& item) {
        const auto number = static_cast<std::size_t>(&item - group.cases.data()) + 1;
        return take_findings([&](const Finding& finding) {
            return finding.group == group.name && finding.case_number == number;
        });
    }

    /// The first few cases that have a message or a report in place of an input and an output, such
    /// as unit tests.
    void add_reports(const GroupResult& group) {
        const auto has_conversation = [&](const CaseResult& item) {
            return group.style == CaseStyle::outputs && item.cpu && !item.report.empty();
        };
        const auto failed_its_run = [](const CaseResult& item) {
            return is_failure(item.verdict) && item.cpu;
        };
        // One conversation with an interactor is long enough. A case that only repeats another
        // group's verdict is worth a word only where a student would otherwise look for a leak.
        const bool skips_repeats =
            group.style == CaseStyle::reruns && std::ranges::any_of(group.cases, failed_its_run);
        const bool has_only_repeats = group.style == CaseStyle::reruns && !skips_repeats;
        int room = has_only_repeats || std::ranges::any_of(group.cases, has_conversation) ? 1 : 3;
        for (const CaseResult& item : group.cases) {
            // As a hidden case is. It is named only as the heading of its findings.
            const bool is_silent = item.message.empty() && item.report.empty();
            if ((is_silent ? !group.hidden : room <= 0) || !is_failure(item.verdict) ||
                item.evidence || (skips_repeats && !item.cpu))
                continue;
            const FailedRun run = run_of(group, item);
            const auto says_the_same = [&](const FailedRun& other) {
                return other.message == run.message && other.report == run.report;
            };
            const Parts findings = take_findings_on(group, item);
            if (findings.empty() && (is_silent || std::ranges::any_of(runs_, says_the_same)))
                continue;
            if (outline.next_case.empty() && item.cpu) outline.next_case = run.name;
            add_run(run, findings);
            --room;
        }
    }

    bool shows_a_run() const { return !runs_.empty(); }

private:
    const View& view_;
    std::vector<const Finding*> told_;
    std::vector<FailedRun> runs_;
};

Outline why_nothing_ran(const Result& result) {
    if (result.status == Status::not_graded) {
        const bool is_ours =
            result.reason != Reason::ambiguous && result.reason != Reason::unreadable;
        const Message lead =
            Message("result.not_a_zero") + (is_ours ? Message("result.our_fault") : Message());
        return {{{Remark{lead}, Remark{result.message}}}};
    }
    if (!result.score) return {{{Remark{result.message}}}};
    if (result.findings.empty())
        return {{{Remark{result.message}}, {CompileLog{result.compile_log}}}};
    // The finding names the function to define too.
    const Message why = result.message.id == "build.must_define" ? Message("build.does_not_compile")
                                                                 : result.message;
    return {{{Remark{why}}, {result.findings.front(), CompileLog{result.compile_log, false}}}};
}

bool shows_an_input(const Result& result) {
    return result.counterexample || std::ranges::any_of(result.findings, [](const Finding& one) {
               return !one.input.empty();
           });
}

}  // namespace

bool has_run(const View& view) {
    return view->score && !failed_to_build(*view);
}

Outline outline_of(const View& view) {
    if (!has_run(view)) return why_nothing_ran(*view);
    Outliner told(view);
    if (!view->message.empty()) told.add({Remark{view->message}});
    for (const FailedRun& run : runs_with_inputs(*view)) {
        told.add_findings([&](const Finding& cause) {
            return is_overall_cause(cause) &&
                   (!cause.verdict || (cause.verdict == run.verdict && cause.input.empty()));
        });
        told.add_run(run);
        if (!run.name.empty()) told.outline.next_case = run.name;
    }
    told.add_findings(is_overall_cause);
    for (const GroupResult& group : view->groups) told.add_reports(group);
    told.add_findings([](const Finding& one) { return !one.group.empty() && !one.also_seen; });

    const auto fails_in_public = [](const GroupResult& one) {
        return !one.hidden && has_failed(one);
    };
    if (told.outline.sections.empty() && view->verdict != Verdict::ac &&
        std::ranges::none_of(view->groups, fails_in_public) && !shows_an_input(*view))
        told.add({Remark{Message("case.only_hidden_fail"), true}});
    const std::vector<Hint> hints = hints_for(view, view->groups);
    if (told.shows_a_run() && !hints.empty()) told.outline.sections.emplace_back();
    for (const Hint& hint : hints) told.add_to_last(hint);

    Outliner::Parts others = told.take_findings(&Finding::also_seen);
    const bool has_passed = view->verdict == Verdict::ac;
    const Message heading =
        has_passed ? Message("heading.passes_by_luck") : Message("heading.also_seen");
    if (!others.empty()) others.emplace(others.begin(), Remark{heading, true, has_passed});
    told.add(others);
    return told.outline;
}

Outline outline_of(const View& view, const GroupResult& group, const CaseResult* only) {
    Outliner told(view);
    const auto failed = std::ranges::find_if(group.cases, is_failure, &CaseResult::verdict);
    if (failed != group.cases.end()) {
        const CaseResult& item = only != nullptr ? *only : *failed;
        told.add_findings([&, cause = cause_for(view, group)](const Finding& one) {
            return &one == cause && (one.group.empty() || group.hidden) &&
                   one.verdict.value_or(item.verdict) == item.verdict;
        });
        if (only == nullptr) {
            if (const auto smallest = smallest_run({&group, 1})) told.add_run(*smallest);
            told.add_reports(group);
        }
        if (!told.shows_a_run()) {
            FailedRun run = run_of(group, item);
            if (group.hidden && run.message.empty() && run.report.empty() && !run.evidence &&
                !shows_an_input(*view))
                run.message = Message("case.hidden");
            told.add_run(run, told.take_findings_on(group, item));
        }
    }
    // A group that passes can have something to say too, such as a test of the student's that is
    // wrong.
    if (only == nullptr)
        told.add_findings([&](const Finding& finding) { return finding.group == group.name; });
    for (const Hint& hint : hints_for(view, {&group, 1})) told.add_to_last(hint);
    if (const Message rules = rules_behind(view, group); !rules.empty())
        told.add_to_last(Remark{rules, true});
    return told.outline;
}

Message message_of(const CaseResult& item) {
    if (item.judge_message.empty()) return item.message;
    return item.message + Message("case.for_instructor", {{"said", item.judge_message}});
}

FailedRun run_of(const Counterexample& counterexample) {
    const Bytes size{counterexample.input.size()};
    const bool is_small = size <= largest_small_input;
    FailedRun run{
        .title = is_small ? Message("heading.small_input") : Message("heading.larger_input"),
        .verdict = counterexample.verdict,
        .outcome = in_words(counterexample.verdict),
        .message = counterexample.message,
        .report = counterexample.conversation,
        .is_for_pasting = is_small};
    if (run.report.empty()) {
        run.evidence = Evidence{.input_size = size,
                                .input = {printable(counterexample.input)},
                                .expected = {printable(counterexample.expected)},
                                .actual = {printable(counterexample.actual)},
                                .witness = counterexample.witness};
    }
    return run;
}

const Finding* cause_for(const View& view, const GroupResult& group) {
    const Verdict verdict = verdict_of(group);
    const Finding* best = nullptr;
    for (const Finding& finding : view->findings) {
        if (!finding.also_seen && finding.group == group.name) return &finding;
        const bool fits =
            finding.kind == FindingKind::compile_error
                ? verdict == Verdict::ce
                : group.style == CaseStyle::outputs && finding.verdict.value_or(verdict) == verdict;
        if (!is_overall_cause(finding) || !fits) continue;
        if (best == nullptr ||
            (best->from_hidden != group.hidden && finding.from_hidden == group.hidden))
            best = &finding;
    }
    return best;
}

Message rules_behind(const View& view, const GroupResult& group) {
    Message rules;
    if (has_failed(group) && group.is_all_or_nothing && group.cases.size() > 1 &&
        group.max_score > Points{} && verdict_of(group) != Verdict::ce)
        rules += Message("group.all_or_nothing");
    if (!view->record || group.style == CaseStyle::reruns) return rules;
    const Limits& limits = view->record->limits;
    const auto has = [&](Verdict verdict) {
        return std::ranges::count(group.cases, verdict, &CaseResult::verdict) > 0;
    };
    if (has(Verdict::tle))
        rules += Message("group.time_limit", {{"limit", to_string(limits.time)}});
    if (has(Verdict::mle))
        rules += Message("group.memory_limit", {{"limit", to_string(limits.memory)}});
    if (has(Verdict::ole))
        rules += Message("group.output_limit", {{"limit", to_string(limits.output)}});
    return rules;
}

}  // namespace grader::render
