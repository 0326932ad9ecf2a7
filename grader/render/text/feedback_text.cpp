#include "render/text/feedback_text.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "render/messages/catalogue.hpp"
#include "render/outline.hpp"
#include "render/text/text_report.hpp"

namespace grader::render {
namespace {

constexpr std::size_t label_width = 56;

std::string heading(const std::string& title) {
    const std::string text = printable_line(title);
    return fmt::format("\n{}\n{}\n", text, std::string(display_width(text), '='));
}

/// A marker's words, which may hold code, with every space and line as it was typed.
std::string as_typed(std::string_view text, std::string_view margin) {
    std::string out;
    for (const std::string& line : split_lines(printable(text)))
        out += fmt::format("{}{}\n", margin, line);
    return out;
}

std::string sum_text(const Feedback& feedback) {
    std::string out;
    for (const GradeLine& line : grade_lines(feedback)) {
        const std::string label = (line.is_reason ? "    " : "") + printable_line(line.label);
        out += fmt::format("  {} {}\n", pad_right(label, label_width), pad_left(line.amount, 14));
        for (const std::string& detail : line.details) out += paragraph(detail, "      ", {});
    }
    return out.empty() ? out : "\n" + out;
}

std::string listing(const SourceFile& source, const std::vector<PlacedAnnotation>& placed) {
    std::string out = fmt::format("\n--- {} ---\n", printable_line(source.name));
    int number = 0;
    for (const std::string& line : split_lines(source.text)) {
        out += fmt::format("{:4} | {}\n", ++number, printable(line));
        for (const PlacedAnnotation& one : placed) {
            if (one.number == number && one.line.file == source.name)
                out += as_typed(one.text, "     >>> ");
        }
    }
    return out;
}

std::string work_text(const RedactedWork& work, const Marks& marks) {
    std::string out = heading(work.heading()) + render_text(work.view, {});
    for (const GroupResult& group : work.view->groups) {
        if (const Message rules = rules_behind(work.view, group); !rules.empty())
            out += "\n" + paragraph(group.name + ": " + say(rules), "", {});
    }
    if (const Message scale = rescaling_of(work.grade); !scale.empty())
        out += "\n" + say(scale) + "\n";
    const std::vector<PlacedAnnotation> placed = annotations_on(work, marks);
    for (const PlacedAnnotation& one : placed) {
        if (one.number > 0) continue;
        out += fmt::format("\n{}\n     | {}\n{}", say("feedback.earlier_line"),
                           printable(one.line.text), as_typed(one.text, "     >>> "));
    }
    for (const SourceFile& source : work.sources) {
        if (work.view->score) out += listing(source, placed);
    }
    return out;
}

}  // namespace

std::string render_feedback_text(const Feedback& feedback) {
    const StudentGrade& grade = feedback.grade;
    std::string out = fmt::format(
        "{}\n{}\n\n{}\n",
        say("feedback.title",
            {{"title", printable_line(feedback.title)}, {"name", printable_line(grade.name)}}),
        say("feedback.no_program"),
        grade.score ? say("feedback.total", {{"score", to_string(*grade.score)},
                                             {"max_score", to_string(grade.max_score)}})
                    : why_no_total(feedback) + ".");
    out += sum_text(feedback);
    if (!grade.marks.comment.empty())
        out += heading(say("feedback.from_marker")) + as_typed(grade.marks.comment, "");
    for (const RedactedWork& work : feedback.work) out += work_text(work, grade.marks);
    return out;
}

}  // namespace grader::render
