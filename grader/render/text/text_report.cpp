#include "render/text/text_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "model/scoring.hpp"
#include "render/messages/catalogue.hpp"
#include "render/text/outline_text.hpp"

namespace grader::render {
namespace {

constexpr std::size_t table_width = 63;

// Padding is measured on the plain text, since colour codes take no room.
std::string gap_between(std::string_view left, std::string_view right) {
    const std::size_t used = display_width(left) + display_width(right);
    return std::string(std::max<std::size_t>(table_width - std::min(table_width, used), 2), ' ');
}

std::string headline(const Result& result, const TextStyle& style) {
    const std::string what = result.files.size() == 1 ? result.files[0] : result.name;
    const std::string left = shorten(printable_line(result.exercise + "  " + what), 48);
    const std::string right = score_in_words(result.status, result.score, result.max_score);
    const Tone tone = !result.verdict                 ? Tone::notice
                      : result.verdict == Verdict::ac ? Tone::good
                                                      : Tone::bad;
    return style.paint(Tone::strong, left) + gap_between(left, right) + style.paint(tone, right) +
           "\n";
}

std::string group_table(const Result& result, const TextStyle& style) {
    std::size_t name_width = usual_name_width;
    for (const GroupResult& group : result.groups)
        name_width = std::max(name_width, display_width(group.name));
    std::string out;
    for (const GroupResult& group : result.groups) out += group_line(group, name_width, style);
    return out;
}

}  // namespace

std::string group_line(const GroupResult& group, std::size_t name_width, const TextStyle& style) {
    const Verdict verdict = verdict_of(group);
    std::string mark = say("mark.passed");
    Tone tone = Tone::good;
    std::string detail = fmt::format("{}/{}", passed_cases(group), group.cases.size());
    if (verdict == Verdict::skip) {
        mark = say("mark.skipped");
        tone = Tone::faint;
        detail = say("group.needs", {{"groups", group.unmet}});
    } else if (verdict != Verdict::ac) {
        mark = say("mark.failed");
        tone = Tone::bad;
        detail = group.score > Points{} && passed_cases(group) > 0
                     ? say("group.partly_passed", {{"verdict", in_words(verdict, group)},
                                                   {"passed", passed_cases(group)},
                                                   {"cases", group.cases.size()}})
                     : say(in_words(verdict, group));
    }
    mark = pad_right(mark, 4);
    const std::string rest = fmt::format(
        "  {}  {}", pad_right(printable_line(group.name), name_width), printable_line(detail));
    const std::string points =
        fmt::format("{} / {}", to_string(group.score), pad_left(to_string(group.max_score), 2));
    return "  " + style.paint(tone, mark) + rest + gap_between("  " + mark + rest, points) +
           points + "\n";
}

std::string score_in_words(Status status, std::optional<Points> score, Points max_score) {
    if (score) return fmt::format("{} / {}", to_string(*score), to_string(max_score));
    return say(status == Status::missing   ? "status.missing"
               : status == Status::pending ? "status.pending"
                                           : "status.not_graded");
}

std::string render_text(const View& view, const TextStyle& style, std::string_view rerun) {
    std::string out = headline(*view, style);
    if (has_run(view)) out += "\n" + group_table(*view, style);
    if (view->score && view->scope == Scope::public_only)
        out += "\n" + paragraph(say("score.public_only"), "", style);
    const Outline outline = outline_of(view);
    if (const std::string text = outline_text(outline, style); !text.empty()) out += "\n" + text;
    if (outline.next_case.empty() || rerun.empty()) return out;
    return fmt::format("{}\n{}\n  {} --case {}\n", out,
                       say("heading.rerun", {{"case", printable_line(outline.next_case)}}), rerun,
                       shell_quote(outline.next_case));
}

}  // namespace grader::render
