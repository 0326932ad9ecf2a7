#include "render/html/page_source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "render/marked_line.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::render {
namespace {

constexpr std::size_t longest_source_line = 400;

std::string line_anchor(std::size_t exercise, std::size_t file, int line) {
    return fmt::format("e{}-f{}-l{}", exercise, file + 1, line);
}

bool is_word_byte(char c) {
    return is_digit(c) || c == '_' || (to_lower(c) >= 'a' && to_lower(c) <= 'z') ||
           static_cast<unsigned char>(c) >= 0x80;
}

// The line in three parts. The middle one is the word or the sign at `column`, if that is known.
TemplateFields code_fields(const std::string& text, int column) {
    if (column <= 0) {
        const bool fits = text.size() <= longest_source_line;
        return {{"before", fits ? text : shorten(printable(text), longest_source_line)}};
    }
    const std::size_t offset = character_start(text, static_cast<std::size_t>(column - 1));
    const MarkedLine line = cut_around_mark(
        {printable(text.substr(0, offset)), printable(text.substr(offset))}, longest_source_line);
    const auto word = std::ranges::find_if_not(line.rest, is_word_byte) - line.rest.begin();
    const std::size_t length =
        std::min(line.rest.size(), std::max<std::size_t>(static_cast<std::size_t>(word), 1));
    return {{"before", line.before},
            {"marked", line.rest.substr(0, length)},
            {"after", line.rest.substr(length)}};
}

bool is_line_shown(int line, const std::vector<int>& remarked) {
    constexpr int always_shown = 1000;
    constexpr int context = 10;
    return line <= always_shown || std::ranges::any_of(remarked, [&](int other) {
               return std::abs(other - line) <= context;
           });
}

TemplateFields file_fields(const ShownWork& work, std::size_t exercise, std::size_t file,
                           std::vector<PlacedAnnotation> placed) {
    const SourceFile& source = work.sources[file];
    std::vector<const Finding*> findings;
    for (const Finding& finding : work.view->findings) {
        if (finding.where.file == source.name) findings.push_back(&finding);
    }
    std::erase_if(placed, [&](const PlacedAnnotation& one) {
        return one.annotation->line->file != source.name;
    });
    std::vector<int> remarked;
    remarked.reserve(findings.size() + placed.size());
    for (const Finding* finding : findings) remarked.push_back(finding->where.line);
    for (const PlacedAnnotation& one : placed) remarked.push_back(one.number);
    TemplateFields lines = TemplateFields::array();
    int number = 0;
    for (const std::string& text : split_lines(source.text)) {
        if (!is_line_shown(++number, remarked)) {
            if (is_line_shown(number - 1, remarked)) lines.push_back({{"gap", true}});
            continue;
        }
        TemplateFields line;
        for (const Finding* finding : findings) {
            if (finding->where.line != number) continue;
            if (line.is_null()) line = code_fields(text, finding->where.column);
            line["flagged"] = true;
            line["remarks"].push_back(prose_html(
                finding->also_seen ? say("page.also_seen", {{"finding", finding->message}})
                                   : say(finding->message)));
        }
        if (line.is_null()) line = code_fields(text, 0);
        for (const PlacedAnnotation& one : placed) {
            if (one.number == number) line["notes"].push_back(prose_html(one.text()));
        }
        if (std::ranges::count(remarked, number) > 0)
            line["anchor"] = line_anchor(exercise, file, number);
        line["number"] = number;
        lines.push_back(std::move(line));
    }
    return {{"file", source.name},
            {"length", say("page.lines", {{"count", number}})},
            {"open", work.view->verdict != Verdict::ac || !placed.empty()},
            {"lines", std::move(lines)}};
}

std::string anchor_of(const Location& where, const ShownWork& work, std::size_t exercise) {
    const auto source = std::ranges::find(work.sources, where.file, &SourceFile::name);
    if (source == work.sources.end() || where.line <= 0) return {};
    if (static_cast<std::size_t>(where.line) > split_lines(source->text).size()) return {};
    return line_anchor(exercise, static_cast<std::size_t>(source - work.sources.begin()),
                       where.line);
}

}  // namespace

TemplateFields finding_fields(const ShownWork& work, std::size_t exercise, bool also_seen) {
    TemplateFields findings = TemplateFields::array();
    for (const Finding& finding : work.view->findings) {
        if (finding.also_seen != also_seen) continue;
        const Location& where = finding.where;
        const bool has_code = where.line > 0 && !trim(finding.source_line).empty();
        findings.push_back(
            {{"place", where.line > 0 ? fmt::format("{}:{}", where.file, where.line) : where.file},
             {"anchor", anchor_of(where, work, exercise)},
             {"number", where.line},
             {"code", has_code ? code_fields(finding.source_line, where.column) : TemplateFields()},
             {"message", prose_html(say(finding.message))},
             {"input", finding.input},
             {"detail", say(finding.detail)},
             {"hint", prose_html(say(finding.hint))}});
    }
    return findings;
}

TemplateFields comment_fields(const ShownWork& work, std::size_t exercise,
                              const std::vector<PlacedAnnotation>& placed) {
    TemplateFields comments = TemplateFields::array();
    for (const PlacedAnnotation& one : placed) {
        const CodeLine& line = *one.annotation->line;
        comments.push_back({{"anchor", anchor_of({line.file, one.number}, work, exercise)},
                            {"place", fmt::format("{}:{}", line.file, one.number)},
                            {"code", shorten(printable(trim(line.text)), longest_source_line)},
                            {"text", prose_html(one.text())}});
    }
    return comments;
}

TemplateFields source_fields(const ShownWork& work, std::size_t exercise,
                             const std::vector<PlacedAnnotation>& placed) {
    TemplateFields files = TemplateFields::array();
    for (std::size_t file = 0; file < work.sources.size(); ++file)
        files.push_back(file_fields(work, exercise, file, placed));
    return files;
}

}  // namespace grader::render
