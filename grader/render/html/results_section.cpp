// One exercise's tests and findings, for the feedback page and the marking page.
#include <algorithm>

#include "base/text.hpp"
#include "model/scoring.hpp"
#include "render/failed_case.hpp"
#include "render/html/page_fields.hpp"
#include "render/html/page_source.hpp"
#include "render/html/pages.hpp"
#include "render/marked_line.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::render {
namespace {

// A mark covers the word that differs, or else the one blank, or the place where the text ends.
TemplateFields excerpt_fields(const Excerpt& excerpt) {
    const std::string& text = excerpt.text;
    const std::size_t start = character_start(text, excerpt.mark.value_or(text.size()));
    const std::size_t end = std::min(text.size(), text.find_first_of(" \t\n", start));
    const bool at_blank = end == start && start < text.size() && text[start] != '\n';
    const std::size_t length = at_blank ? 1 : end - start;
    return {{"empty", text.empty() && !excerpt.cut_before},
            {"first_line",
             excerpt.first_line > 1 ? TemplateFields(excerpt.first_line) : TemplateFields()},
            {"before", (excerpt.cut_before ? "…" : "") + text.substr(0, start)},
            {"has_mark", excerpt.mark.has_value()},
            {"marked", text.substr(start, length)},
            {"after", text.substr(start + length) + (excerpt.cut_after ? "…" : "")}};
}

std::string excerpt_html(std::string_view label, const Excerpt& excerpt) {
    TemplateFields fields = excerpt_fields(excerpt);
    fields["label"] = label;
    return fill_template("excerpt", fields);
}

std::string findings_html(const TemplateFields& findings) {
    return findings.empty() ? "" : fill_template("findings", {{"findings", findings}});
}

TemplateFields run_fields(const CaseResult& run, const Evidence& evidence, const View& view) {
    const std::string input_label =
        evidence.input.cut_after ? say("page.input_start", {{"count", evidence.input_size.count}})
                                 : say("page.input");
    const bool shows_log = run.verdict == Verdict::re && !trim(evidence.log.text).empty();
    return {
        {"case", run.name},
        {"verdict", say(in_words(run))},
        {"message", is_explained(run.verdict, view) ? "" : say(run.message)},
        {"arguments",
         evidence.command.empty() ? "" : excerpt_html(say("page.arguments"), {evidence.command})},
        {"input", excerpt_html(input_label, evidence.input)},
        {"expected", excerpt_html(say("page.expected"), evidence.expected)},
        {"actual", excerpt_html(say("page.actual"), evidence.actual)},
        {"log", shows_log ? excerpt_html(say("page.stderr"), evidence.log) : ""},
        {"witness", trim(evidence.witness).empty() ? "" : evidence.witness}};
}

// The smallest failing case, and the counterexample unless it is the same input.
TemplateFields failing_runs(const View& view) {
    TemplateFields runs = TemplateFields::array();
    const std::optional<Counterexample>& small = view->counterexample;
    const std::optional<FailedCase> failure = smallest_failure(view);
    const bool is_repeated = small && failure && repeats(*small, *failure);
    if (failure) {
        const CaseResult& item = *failure->item;
        Evidence evidence = *item.evidence;
        if (is_repeated && evidence.witness.empty()) evidence.witness = small->witness;
        runs.push_back(run_fields(
            {.name = failure->name(), .verdict = item.verdict, .message = message_of(item)},
            evidence, view));
    }
    if (small && !is_repeated && small->conversation.empty()) {
        runs.push_back(run_fields({.verdict = small->verdict, .message = small->message},
                                  {.input = {small->input},
                                   .expected = {small->expected},
                                   .actual = {small->actual},
                                   .witness = small->witness},
                                  view));
        runs.back()["title"] = title_of(*small);
    }
    return runs;
}

TemplateFields report_fields(const View& view) {
    TemplateFields reports = TemplateFields::array();
    for (const FailedCase& failure : reported_failures(view)) {
        reports.push_back({{"case", failure.name()},
                           {"verdict", say(in_words(*failure.item, *failure.group))},
                           {"said", prose_html(say(message_of(*failure.item)))},
                           {"report", say(failure.item->report)}});
    }
    if (const std::optional<Counterexample>& small = view->counterexample;
        small && !small->conversation.empty()) {
        reports.push_back({{"case", title_of(*small)},
                           {"verdict", say(in_words(small->verdict))},
                           {"said", prose_html(say(small->message))},
                           {"report", say(small->conversation)}});
    }
    return reports;
}

TemplateFields group_fields(const View& view) {
    TemplateFields groups = TemplateFields::array();
    for (const GroupResult& group : view->groups) {
        const Verdict verdict = verdict_of(group);
        groups.push_back(
            {{"group", group.name},
             {"hidden", group.hidden},

             {"failed", is_failure(verdict) ? say(in_words(verdict, group)) : ""},
             {"skipped", verdict == Verdict::skip},
             {"groups_needed",
              group.unmet.empty() ? "" : say("group.needs", {{"groups", group.unmet}})},
             {"rules", rules_behind(view, group)},
             {"is_passed", verdict == Verdict::ac},
             {"passed", passed_cases(group)},
             {"cases", group.cases.size()},
             {"points", to_string(group.score)},
             {"max_points", to_string(group.max_score)}});
    }
    return groups;
}

TemplateFields hint_fields(const View& view) {
    TemplateFields hints = TemplateFields::array();
    for (const GroupHint& hint : distinct_hints(view))
        hints.push_back({{"text", prose_html(hint.text)}, {"about", join(hint.groups, ", ")}});
    return hints;
}

TemplateFields compile_fields(const Result& result) {
    constexpr std::size_t longest_log = 8000;
    const std::size_t end = character_start(result.compile_log, longest_log);
    return {{"message", finding_says_it_all(result) ? "" : prose_html(say(result.message))},
            {"open", result.findings.empty()},
            {"log", result.compile_log.substr(0, end)},
            {"cut", end < result.compile_log.size()}};
}

// The message of an ungraded result is left out: it may name paths, or another student's files.
TemplateFields result_fields(const ShownWork& work, std::size_t number) {
    const ExerciseGrade& part = work.grade;
    const View& view = work.view;
    TemplateFields fields{
        {"earned", points_field(part.earned)},
        {"weight", to_string(part.weight)},
        {"kept", part.kept ? to_string(part.kept->of(part.weight)) : ""},
        {"accepted", view->verdict == Verdict::ac},
        {"missing", view->status == Status::missing},
        {"not_graded", view->status == Status::not_graded},
        {"why_missing", view->status == Status::missing ? say(view->message) : ""},
        {"ambiguous", view->reason == Reason::ambiguous},
        {"unreadable", view->reason == Reason::unreadable}};
    if (!view->score) return fields;
    fields["causes"] = findings_html(finding_fields(work, number, false));
    fields["also_seen"] = findings_html(finding_fields(work, number, true));

    if (failed_to_build(*view)) {
        fields["compile"] = compile_fields(*view);
        return fields;
    }
    fields["tests"] = {{"groups", group_fields(view)},
                       {"rescaled", part.weight != view->max_score},
                       {"total", to_string(*view->score)},
                       {"max_total", to_string(view->max_score)}};
    fields["runs"] = failing_runs(view);
    fields["reports"] = report_fields(view);
    fields["lacking"] = say(view->message);
    fields["only_hidden"] = fails_only_unseen(view);
    fields["hints"] = hint_fields(view);
    return fields;
}

}  // namespace

std::string render_results(const ShownWork& work, std::size_t number) {
    return fill_template("results", result_fields(work, number));
}

}  // namespace grader::render
