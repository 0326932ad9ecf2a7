#include "render/text/finding.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "render/marked_line.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::render {
namespace {

// `column` is where on its line the text begins.
std::string expand_tabs(std::string_view text, std::size_t column) {
    constexpr std::size_t tab_width = 4;
    std::string out;
    for (const char c : printable(text)) {
        if (c == '\t') {
            out.append(tab_width - (column + display_width(out)) % tab_width, ' ');
        } else {
            out += c;
        }
    }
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

std::string place_of(const Location& where) {
    if (where.file.empty()) return {};
    return printable_line(where.file) + (where.line > 0 ? fmt::format(":{}: ", where.line) : ": ");
}

}  // namespace

std::string finding_text(const Finding& finding, const TextStyle& style) {
    std::string out;
    for (const std::string& line :
         wrap(place_of(finding.where) + printable(say(finding.message)), style.width - 2))
        out += (out.empty() ? "" : "  ") + style.paint(Tone::strong, line) + "\n";
    out += quoted_source(finding, style);
    if (!finding.input.empty())
        out += block(say("label.small_input"), split_lines(printable(finding.input)), style);
    return out + remark(say("label.seen"), say(finding.detail), style) +
           remark(say("label.hint"), say(finding.hint), style);
}

std::string compile_log_start(std::string_view log) {
    constexpr std::size_t most_lines = 10;
    constexpr std::size_t lines_of_an_error = 3;  // The message, the source and the caret.
    constexpr std::size_t longest_line = 300;
    const std::vector<std::string> lines = split_lines(printable(log));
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

std::string block(std::string_view label, const std::vector<std::string>& lines,
                  const TextStyle& style) {
    std::string out = "  " + style.paint(Tone::faint, label) + "\n";
    for (const std::string& line : lines)
        out += fmt::format("{}{}\n", line.empty() ? "" : block_indent, line);
    return out;
}

std::string remark(std::string_view label, std::string_view text, const TextStyle& style) {
    if (trim(text).empty()) return {};
    std::string out;
    for (const std::string& line :
         wrap(printable(fmt::format("{}: {}", label, text)), style.width - 4))
        out += (out.empty() ? "  " : "    ") + line + "\n";
    return out;
}

}  // namespace grader::render
