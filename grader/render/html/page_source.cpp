#include "render/html/page_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "render/marked_line.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::render {

TemplateFields code_fields(const std::string& text, int column) {
    constexpr std::size_t longest = 400;
    if (column <= 0)
        return {{"before", text.size() <= longest ? text : shorten(printable(text), longest)}};
    const std::size_t offset = character_start(text, static_cast<std::size_t>(column - 1));
    const MarkedLine line = cut_around_mark(
        {printable(text.substr(0, offset)), printable(text.substr(offset))}, longest);
    const auto word = std::ranges::find_if(
        line.rest, [](char c) { return is_ascii(c) && std::isalnum(c) == 0 && c != '_'; });
    const auto length =
        std::max<std::size_t>(static_cast<std::size_t>(word - line.rest.begin()), 1);
    return {{"before", line.before},
            {"marked", line.rest.substr(0, length)},
            {"after", line.rest.substr(std::min(length, line.rest.size()))}};
}

std::string anchor_of(const Location& where, const ShownWork& work, std::size_t exercise) {
    const auto source = std::ranges::find(work.sources, where.file, &SourceFile::name);
    if (source == work.sources.end() || where.line <= 0 ||
        where.line > std::ssize(split_lines(source->text)))
        return {};
    return fmt::format("e{}-f{}-l{}", exercise, source - work.sources.begin() + 1, where.line);
}

TemplateFields source_fields(const SourceFile& source, const ShownWork& work, std::size_t exercise,
                             const std::vector<PlacedAnnotation>& placed) {
    std::map<int, TemplateFields> remarked;
    for (const Finding& finding : work.view->findings) {
        if (finding.where.file != source.name) continue;
        TemplateFields& line = remarked[finding.where.line];
        line.emplace("column", finding.where.column);
        line["remarks"].push_back(
            prose_html(finding.also_seen && !finding.is_of_passing_case()
                           ? say("page.also_seen", {{"finding", finding.message}})
                           : say(finding.message)));
    }
    for (const PlacedAnnotation& one : placed) {
        if (one.line.file == source.name)
            remarked[one.number]["notes"].push_back(prose_html(one.text));
    }
    const auto is_shown = [&](int number) {
        constexpr int always_shown = 1000;
        constexpr int context = 10;
        return number <= always_shown ||
               remarked.lower_bound(number - context) != remarked.upper_bound(number + context);
    };
    TemplateFields lines = TemplateFields::array();
    int number = 0;
    for (const std::string& text : split_lines(source.text)) {
        if (!is_shown(++number)) {
            if (is_shown(number - 1)) lines.push_back({{"gap", true}});
            continue;
        }
        TemplateFields line{{"number", number}};
        if (remarked.contains(number)) {
            line.update(remarked[number]);
            line["anchor"] = anchor_of({source.name, number}, work, exercise);
        }
        line.update(code_fields(text, line.value("column", 0)));
        lines.push_back(std::move(line));
    }
    return {{"file", source.name},
            {"length", say("page.lines", {{"count", number}})},
            {"open", work.view->verdict != Verdict::ac || !placed.empty()},
            {"lines", std::move(lines)}};
}

}  // namespace grader::render
