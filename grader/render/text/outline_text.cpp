#include "render/text/outline_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "render/marked_line.hpp"
#include "render/messages/catalogue.hpp"
#include "render/text/side_by_side.hpp"

namespace grader::render {
namespace {

constexpr std::string_view block_indent = "    ";

std::string indented(std::string_view text) {
    std::string out;
    for (const std::string& line : split_lines(printable(text)))
        out += fmt::format("{}{}\n", line.empty() ? "" : block_indent, line);
    return out;
}

// Lines as they are, under a label. Nothing if there are none.
std::string block(std::string_view label, std::string_view text, const TextStyle& style) {
    return text.empty() ? "" : "  " + style.paint(Tone::faint, label) + "\n" + indented(text);
}

// A paragraph behind "label: ", with later lines set in. Nothing if there is no text.
std::string labelled(std::string_view label, const Message& message, const TextStyle& style) {
    const std::string text(trim(say(message)));
    if (text.empty()) return {};
    const std::string whole = printable(fmt::format("{}: {}", label, text));
    return "  " + join(wrap(whole, style.width - block_indent.size()), "\n    ") + "\n";
}

// The start of a text, as much as fits in a block of that many lines.
std::string opening_of(const Excerpt& excerpt, std::size_t most_lines, const TextStyle& style) {
    const std::vector<std::string> lines = split_lines(replace_all(excerpt.text, "\t", "\\t"));
    std::string out;
    for (std::size_t i = 0; i < std::min(lines.size(), most_lines); ++i)
        out += shorten(lines[i], style.width - block_indent.size()) + "\n";
    return lines.size() > most_lines || excerpt.cut_after ? out + "…\n" : out;
}

// A short input is shown whole, even if a line has to run past the edge.
std::string input_block(const FailedRun& run, const TextStyle& style) {
    constexpr Bytes short_input{240};
    constexpr std::size_t most_lines = 12;
    const Excerpt& input = run.evidence->input;
    const Bytes size = run.evidence->input_size;
    if (input.text.empty())
        return run.evidence->command.empty()
                   ? block(say("label.input"), say("label.nothing"), style)
                   : "";
    const std::string opening = opening_of(input, most_lines, style);
    if (run.is_for_pasting ||
        (!input.cut_after && (size <= short_input || !contains(opening, "…"))))
        return block(say("label.input"), input.text, style);
    return block(say(run.name.empty() ? "label.input_start_of_json" : "label.input_start",
                     {{"count", size.count}}),
                 opening, style);
}

// A witness may be a drawing, so only a line that is too long is broken.
std::string folded_witness(std::string_view witness, std::size_t width) {
    std::string out;
    for (const std::string& line : split_lines(trim(witness).empty() ? "" : printable(witness)))
        out += (display_width(line) <= width ? line : join(wrap(line, width), "\n")) + "\n";
    return out;
}

// `column` is where on its line the text begins.
std::string expand_tabs(std::string_view text, std::size_t column) {
    constexpr std::size_t tab_width = 4;
    std::string out = printable(text);
    for (std::size_t at = 0; (at = out.find('\t', at)) != std::string::npos;)
        out.replace(at, 1, tab_width - (column + display_width({out.data(), at})) % tab_width, ' ');
    return out;
}

std::string quoted_source(const Finding& finding, const TextStyle& style) {
    std::string source = finding.source_line;
    source.erase(source.find_last_not_of(" \t\r\n") + 1);
    if (source.empty() || finding.where.line <= 0) return {};
    const std::size_t offset =
        character_start(source, static_cast<std::size_t>(std::max(finding.where.column, 1) - 1));
    MarkedLine line{.before = expand_tabs(source.substr(0, offset), 0)};
    line.rest = expand_tabs(source.substr(offset), display_width(line.before));

    const std::string number = fmt::format("{:>5} | ", finding.where.line);
    line = cut_around_mark(line, style.width - number.size());
    std::string out = style.paint(Tone::faint, number) + line.text() + "\n";
    if (finding.where.column <= 0) return out;
    return out + style.paint(Tone::faint, pad_left("| ", number.size())) +
           style.paint(Tone::bad, line.caret()) + "\n";
}

std::string part_text(const Remark& remark, const TextStyle& style) {
    return paragraph(say(remark.text), "", style);
}

std::string part_text(const Finding& finding, const TextStyle& style) {
    const Location& where = finding.where;
    const std::string place = where.file.empty() ? ""
                              : where.line > 0   ? fmt::format("{}:{}: ", where.file, where.line)
                                                 : where.file + ": ";
    std::string out;
    for (const std::string& line :
         wrap(printable_line(place) + printable(say(finding.message)), style.width - 2))
        out += (out.empty() ? "" : "  ") + style.paint(Tone::strong, line) + "\n";
    return out + quoted_source(finding, style) +
           block(say("label.small_input"), finding.input, style) +
           labelled(say("label.seen"), finding.detail, style) +
           labelled(say("label.hint"), finding.hint, style);
}

std::string part_text(const FailedRun& run, const TextStyle& style) {
    constexpr std::size_t most_log_lines = 4;
    const std::string title = run.name.empty() ? say(run.title) : printable_line(run.name);
    std::string out = style.paint(Tone::strong, title + ": " + say(run.outcome)) + "\n" +
                      paragraph(say(run.message), "  ", style);
    if (!run.evidence) return out + indented(say(run.report));
    const Evidence& evidence = *run.evidence;
    out += block(say("label.arguments"), printable_line(evidence.command), style) +
           input_block(run, style) +
           side_by_side(evidence.expected, evidence.actual, run.verdict, style);
    if (run.verdict == Verdict::re && !trim(evidence.log.text).empty())
        out += block(say("label.stderr"), opening_of(evidence.log, most_log_lines, style), style);
    return out + block(say("label.witness"),
                       folded_witness(evidence.witness, style.width - block_indent.size()), style);
}

std::string part_text(const Hint& hint, const TextStyle& style) {
    return labelled(
        hint.groups.empty() ? say("label.hint") : say("label.hint_for", {{"groups", hint.groups}}),
        hint.text, style);
}

// The first few lines, moved on if need be to take in the first error, and ending at the second.
std::string part_text(const CompileLog& log, const TextStyle& /*style*/) {
    constexpr std::size_t most_lines = 10;
    constexpr std::size_t lines_of_an_error = 3;  // The message, the source and the caret.
    constexpr std::size_t longest_line = 300;
    if (!log.is_needed) return {};
    const std::vector<std::string> lines = split_lines(printable(log.text));
    const auto is_error = [](const std::string& line) { return contains(line, "error: "); };
    const auto error =
        static_cast<std::size_t>(std::ranges::find_if(lines, is_error) - lines.begin());
    const std::size_t first =
        error < lines.size() && error + lines_of_an_error > most_lines ? error : 0;
    std::string out;
    std::size_t end = first;
    for (; end < std::min(lines.size(), first + most_lines); ++end) {
        if (end > error && is_error(lines[end])) break;
        out += shorten(lines[end], longest_line) + "\n";
    }
    if (end - first == lines.size()) return out;
    return out + say("log.more_lines", {{"count", lines.size() - (end - first)}}) + "\n";
}

}  // namespace

std::string outline_text(const Outline& outline, const TextStyle& style) {
    std::vector<std::string> sections;
    for (const std::vector<Outline::Part>& parts : outline.sections) {
        std::string& text = sections.emplace_back();
        for (const Outline::Part& part : parts)
            text += std::visit([&](const auto& one) { return part_text(one, style); }, part);
    }
    std::erase(sections, "");
    return join(sections, "\n");
}

}  // namespace grader::render
