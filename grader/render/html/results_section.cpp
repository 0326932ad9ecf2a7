// One exercise's tests and outline, for the feedback page and the marking page.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "model/scoring.hpp"
#include "render/html/page_fields.hpp"
#include "render/html/page_source.hpp"
#include "render/html/pages.hpp"
#include "render/marked_line.hpp"
#include "render/messages/catalogue.hpp"
#include "render/outline.hpp"

namespace grader::render {
namespace {

// A mark covers the word that differs, or else the one blank, or the place where the text ends.
std::string excerpt_html(std::string_view label, const Excerpt& excerpt) {
    const std::string& text = excerpt.text;
    const std::size_t start = character_start(text, excerpt.mark.value_or(text.size()));
    const std::size_t end = std::min(text.size(), text.find_first_of(" \t\n", start));
    const bool at_blank = end == start && start < text.size() && text[start] != '\n';
    const std::size_t length = at_blank ? 1 : end - start;
    return fill_template("excerpt",
                         {{"label", label},
                          {"empty", text.empty() && !excerpt.cut_before},
                          {"first_line", if_any(excerpt.first_line > 1 ? excerpt.first_line : 0)},
                          {"before", (excerpt.cut_before ? "…" : "") + text.substr(0, start)},
                          {"has_mark", excerpt.mark.has_value()},
                          {"marked", text.substr(start, length)},
                          {"after", text.substr(start + length) + (excerpt.cut_after ? "…" : "")}});
}

TemplateFields evidence_fields(const Evidence& evidence, Verdict verdict) {
    const auto if_there = [](const std::string& label, const Excerpt& excerpt) {
        return trim(excerpt.text).empty() ? "" : excerpt_html(label, excerpt);
    };
    const std::string input_label =
        evidence.input.cut_after ? say("page.input_start", {{"count", evidence.input_size.count}})
                                 : say("page.input");
    return {{"arguments", if_there(say("page.arguments"), {evidence.command})},
            {"input", excerpt_html(input_label, evidence.input)},
            {"expected", excerpt_html(say("page.expected"), evidence.expected)},
            {"actual", excerpt_html(say("page.actual"), evidence.actual)},
            {"stderr", verdict == Verdict::re ? if_there(say("page.stderr"), evidence.log) : ""},
            {"witness", if_there(say("page.witness"), {evidence.witness})}};
}

// Each part of an outline, under the name of its section in results.html.
struct PartFields {
    const ShownWork& work;
    std::size_t number;

    TemplateFields operator()(const Remark& remark) const {
        const char* tone = work.view->score ? "callout bad" : "callout warn";
        return {{"remark", prose_html(say(remark.text))},
                {"class", remark.is_aside ? "aside" : tone}};
    }
    TemplateFields operator()(const Finding& finding) const {
        const Location& where = finding.where;
        const bool has_code = where.line > 0 && !trim(finding.source_line).empty();
        return {
            {"finding", true},
            {"place", where.line > 0 ? fmt::format("{}:{}", where.file, where.line) : where.file},
            {"anchor", anchor_of(where, work, number)},
            {"number", where.line},
            {"code", has_code ? code_fields(finding.source_line, where.column) : TemplateFields()},
            {"message", prose_html(say(finding.message))},
            {"input", finding.input},
            {"detail", say(finding.detail)},
            {"advice", prose_html(say(finding.hint))}};
    }
    TemplateFields operator()(const FailedRun& run) const {
        return {{"run", true},
                {"case", run.name},
                {"title", say(run.title)},
                {"verdict", say(run.outcome)},
                {"message", prose_html(say(run.message))},
                {"report", run.evidence ? "" : say(run.report)},
                {"evidence",
                 run.evidence ? evidence_fields(*run.evidence, run.verdict) : TemplateFields()}};
    }
    TemplateFields operator()(const Hint& hint) const {
        return {{"hint", prose_html(trim(say(hint.text)))}, {"about", join(hint.groups, ", ")}};
    }
    TemplateFields operator()(const CompileLog& log) const {
        constexpr std::size_t longest = 8000;
        const std::size_t end = character_start(log.text, longest);
        return {{"log", log.text.substr(0, end) + (end < log.text.size() ? "…" : "")},
                {"open", log.is_needed}};
    }
};

TemplateFields group_fields(const View& view, const GroupResult& group) {
    const Verdict verdict = verdict_of(group);
    return {{"group", group.name},
            {"hidden", group.hidden},
            {"failed", is_failure(verdict) ? say(in_words(verdict, group)) : ""},
            {"skipped", verdict == Verdict::skip},
            {"needs", group.unmet.empty() ? "" : say("group.needs", {{"groups", group.unmet}})},
            {"rules", say(rules_behind(view, group))},
            {"is_passed", verdict == Verdict::ac},
            {"passed", passed_cases(group)},
            {"cases", group.cases.size()},
            {"points", to_string(group.score)},
            {"max_points", to_string(group.max_score)}};
}

}  // namespace

std::string render_results(const ShownWork& work, std::size_t number) {
    const ExerciseGrade& part = work.grade;
    const View& view = work.view;
    TemplateFields fields{{"weight", to_string(part.weight)},
                          {"kept", part.kept ? to_string(part.kept->of(part.weight)) : ""},
                          {"accepted", view->verdict == Verdict::ac},
                          {"public_only", view->scope == Scope::public_only},
                          {"rescaled", say(rescaling_of(part))}};
    for (const GroupResult& group : view->groups) {
        if (has_run(view)) fields["groups"].push_back(group_fields(view, group));
    }
    for (const std::vector<Outline::Part>& section : outline_of(view).sections) {
        for (const Outline::Part& one : section) {
            const auto* remark = std::get_if<Remark>(&one);
            if (remark != nullptr && remark->spoils_a_pass) {
                fields["accepted"] = false;
                fields["unsafe"] = true;
            } else {
                fields["parts"].push_back(std::visit(PartFields{work, number}, one));
            }
        }
    }
    return fill_template("results", fields);
}

}  // namespace grader::render
