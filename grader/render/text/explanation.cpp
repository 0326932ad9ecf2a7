#include "render/text/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "model/scoring.hpp"
#include "render/messages/catalogue.hpp"
#include "render/text/finding.hpp"
#include "render/text/side_by_side.hpp"

namespace grader::render {
namespace {

constexpr std::size_t most_input_lines = 12;
constexpr std::size_t most_log_lines = 4;

std::string whole_input(std::string_view input, const TextStyle& style) {
    return block(say("label.input"),
                 split_lines(input.empty() ? say("label.nothing") : printable(input)), style);
}

struct Opening {
    std::vector<std::string> lines;
    bool is_whole = true;
};

Opening opening_of(const Excerpt& excerpt, std::size_t most_lines, const TextStyle& style) {
    Opening opening{split_lines(excerpt.text), !excerpt.cut_after};
    if (opening.lines.size() > most_lines || excerpt.cut_after) {
        opening.lines.resize(std::min(opening.lines.size(), most_lines));
        opening.lines.emplace_back("…");
        opening.is_whole = false;
    }
    for (std::string& line : opening.lines) {
        const std::string shown = replace_all(line, "\t", "\\t");
        line = shorten(shown, style.width - block_indent.size());
        opening.is_whole &= line == shown;
    }
    return opening;
}

// Shown whole when it is short, even if a line has to run past the edge.
std::string case_input(const Evidence& evidence, const TextStyle& style) {
    constexpr Bytes short_input{240};
    const Excerpt& input = evidence.input;
    if (input.text.empty() && !evidence.command.empty()) return {};
    if (!input.cut_after && evidence.input_size <= short_input)
        return whole_input(input.text, style);
    const Opening opening = opening_of(input, most_input_lines, style);
    return block(opening.is_whole
                     ? say("label.input")
                     : say("label.input_start", {{"count", evidence.input_size.count}}),
                 opening.lines, style);
}

// A witness may be a drawing, so only a line that is too long is broken.
std::string witness_text(std::string_view witness, const TextStyle& style) {
    if (trim(witness).empty()) return {};
    const std::size_t width = style.width - block_indent.size();
    std::vector<std::string> lines;
    for (const std::string& line : split_lines(printable(witness))) {
        const std::vector<std::string> parts =
            display_width(line) <= width ? std::vector{line} : wrap(line, width);
        lines.insert(lines.end(), parts.begin(), parts.end());
    }
    return block(say("label.witness"), lines, style);
}

std::string heading(std::string_view what, const Message& verdict, const Message& message,
                    const TextStyle& style) {
    return style.paint(Tone::strong, printable_line(what) + ": " + say(verdict)) + "\n" +
           paragraph(say(message), "  ", style);
}

std::string hints_text(const View& view, const TextStyle& style) {
    const auto failed = std::ranges::count_if(
        view->groups, [](const GroupResult& group) { return is_failure(verdict_of(group)); });
    std::string out;
    for (const GroupHint& hint : distinct_hints(view)) {
        out += remark(
            failed > 1 ? say("label.hint_for", {{"groups", hint.groups}}) : say("label.hint"),
            hint.text, style);
    }
    return out;
}

std::string as_sections(std::vector<std::string> sections) {
    std::erase(sections, "");
    return join(sections, "\n");
}

std::string why_nothing_ran(const View& view, const TextStyle& style) {
    const Message why =
        finding_says_it_all(*view) ? Message("build.does_not_compile") : view->message;
    return as_sections({paragraph(say(why), "", style),
                        view->findings.empty() ? compile_log_start(view->compile_log)
                                               : finding_text(view->findings.front(), style)});
}

std::string case_text(std::string_view name, const CaseResult& item, const std::string& input,
                      const TextStyle& style) {
    const Evidence& evidence = *item.evidence;
    std::string out =
        heading(name, in_words(item), message_of(item), style) +
        (evidence.command.empty()
             ? ""
             : block(say("label.arguments"), {printable_line(evidence.command)}, style)) +
        input + side_by_side(evidence.expected, evidence.actual, item.verdict, style);
    if (item.verdict == Verdict::re && !trim(evidence.log.text).empty())
        out += block(say("label.stderr"), opening_of(evidence.log, most_log_lines, style).lines,
                     style);
    return out + witness_text(evidence.witness, style);
}

// What a cause is printed just before.
enum class Place { first, before_counterexample, last };

std::string causes_text(const View& view, const std::optional<FailedCase>& failure, Place place,
                        const TextStyle& style) {
    const auto place_of = [&](const Finding& cause) {
        if (!cause.verdict || (!failure && !view->counterexample)) return Place::first;
        if (!cause.input.empty()) return Place::last;
        if (failure && failure->item->verdict == cause.verdict) return Place::first;
        return view->counterexample && view->counterexample->verdict == cause.verdict
                   ? Place::before_counterexample
                   : Place::last;
    };
    std::vector<std::string> sections;
    for (const Finding& finding : view->findings) {
        if (is_overall_cause(finding) && place_of(finding) == place)
            sections.push_back(finding_text(finding, style));
    }
    return as_sections(sections);
}

std::string also_seen_text(const View& view, const TextStyle& style) {
    std::string out;
    for (const Finding& finding : view->findings) {
        if (finding.also_seen && finding.group.empty()) out += finding_text(finding, style);
    }
    return out.empty() ? out : fmt::format("{}\n{}", say("heading.also_seen"), out);
}

// The case and the counterexample with their causes, without what the reader has just been told.
std::string inputs_text(const View& view, const std::optional<FailedCase>& failure,
                        const TextStyle& style) {
    std::optional<Counterexample> small = view->counterexample;
    std::string out;
    if (failure) {
        CaseResult item = *failure->item;
        std::string input = case_input(*item.evidence, style);
        if (small && repeats(*small, *failure)) {
            input = whole_input(small->input, style);
            if (item.evidence->witness.empty()) item.evidence->witness = small->witness;
            small.reset();
        }
        if (small && small->message == item.message) small->message = {};
        if (is_explained(item.verdict, view)) item.message = {};
        out = case_text(failure->name(), item, input, style);
    }
    if (small && is_explained(small->verdict, view)) small->message = {};
    return as_sections({causes_text(view, failure, Place::first, style), out,
                        causes_text(view, failure, Place::before_counterexample, style),
                        small ? counterexample_text(*small, style) : "",
                        causes_text(view, failure, Place::last, style)});
}

// Each failure with the findings on it, then those on cases that are not shown.
std::string reports_text(const View& view, const std::vector<FailedCase>& failures,
                         const TextStyle& style) {
    constexpr std::size_t most_findings = 8;
    std::vector<std::string> sections;
    std::set<const Finding*> shown;
    const auto text_of = [&](const Finding& finding) {
        return shown.size() < most_findings && shown.insert(&finding).second
                   ? finding_text(finding, style)
                   : "";
    };
    for (const FailedCase& failure : failures) {
        std::string& section = sections.emplace_back(failure_text(failure, style));
        for (const Finding* finding : findings_on(view, *failure.group, *failure.item))
            section += text_of(*finding);
    }
    for (const Finding& finding : view->findings) {
        const auto has_its_line = [&](const Finding* other) {
            return other->kind == finding.kind && other->where.file == finding.where.file &&
                   other->where.line == finding.where.line;
        };
        if (!finding.group.empty() && std::ranges::none_of(shown, has_its_line))
            sections.push_back(text_of(finding));
    }
    return as_sections(sections);
}

std::string indented_report(const Message& report) {
    std::string out;
    for (const std::string& line : split_lines(printable(say(report))))
        out += fmt::format("{}{}\n", line.empty() ? "" : block_indent, line);
    return out;
}

}  // namespace

std::string failure_text(const FailedCase& failure, const TextStyle& style) {
    if (const CaseResult& item = *failure.item; !item.evidence) {
        return heading(failure.name(), in_words(item, *failure.group), message_of(item), style) +
               indented_report(item.report);
    }
    return case_text(failure.name(), *failure.item, case_input(*failure.item->evidence, style),
                     style);
}

std::string counterexample_text(const Counterexample& counterexample, const TextStyle& style) {
    const std::string& input = counterexample.input;
    const bool is_small = input.size() <= largest_small_input.count;
    const std::string title = heading(title_of(counterexample), in_words(counterexample.verdict),
                                      counterexample.message, style);
    if (!counterexample.conversation.empty())
        return title + indented_report(counterexample.conversation);
    return title +
           (is_small
                ? whole_input(input, style)
                : block(say("label.input_start_of_json", {{"count", input.size()}}),
                        opening_of({printable(input)}, most_input_lines, style).lines, style)) +
           side_by_side({printable(counterexample.expected)}, {printable(counterexample.actual)},
                        counterexample.verdict, style) +
           witness_text(counterexample.witness, style);
}

std::string explanation_text(const View& view, const TextStyle& style, std::string_view rerun) {
    if (!view->score) return paragraph(say(view->message), "", style);
    if (failed_to_build(*view)) return why_nothing_ran(view, style);
    const std::vector<FailedCase> reported = reported_failures(view);
    std::string reports = reports_text(view, reported, style);
    if (view->verdict == Verdict::ac) return reports;

    std::optional<FailedCase> failure = smallest_failure(view);
    const std::string inputs =
        as_sections({paragraph(say(view->message), "", style), inputs_text(view, failure, style)});
    const std::string also_seen = also_seen_text(view, style);
    const std::string hints = hints_text(view, style);
    if (!failure && !view->counterexample && reports.empty()) {
        const std::string none = paragraph(say("case.only_hidden_fail"), "", style);
        return as_sections(
            {(inputs.empty() && fails_only_unseen(view) ? none : inputs) + hints, also_seen});
    }
    std::vector<std::string> sections{inputs, reports, hints, also_seen};
    if (!failure && !reported.empty() && reported[0].item->cpu) failure = reported[0];
    if (failure && !rerun.empty()) {
        sections.push_back(fmt::format(
            "{}\n  {}\n", say("heading.rerun", {{"case", printable_line(failure->name())}}),
            rerun_command(rerun, *failure)));
    }
    return as_sections(sections);
}

}  // namespace grader::render
