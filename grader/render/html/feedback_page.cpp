// The page of feedback that one student gets.
#include <fmt/format.h>

#include "base/text.hpp"
#include "render/html/page_fields.hpp"
#include "render/html/page_source.hpp"
#include "render/html/pages.hpp"

namespace grader::render {
namespace {

TemplateFields work_fields(const RedactedWork& work, std::size_t number, const Marks& marks) {
    const std::vector<PlacedAnnotation> placed = annotations_on(work, marks);
    TemplateFields fields{{"number", number},
                          {"exercise", work.heading()},
                          {"earned", points_field(work.grade.earned)},
                          {"weight", to_string(work.grade.weight)},
                          {"results", render_results(work, number)}};
    for (const PlacedAnnotation& one : placed) {
        fields["comments"].push_back(
            {{"anchor", anchor_of({one.line.file, one.number}, work, number)},
             {"place", fmt::format("{}:{}", one.line.file, one.number)},
             {"code", code_fields(std::string(trim(one.line.text)), 0)},
             {"text", prose_html(one.text)}});
    }
    for (const SourceFile& source : work.sources) {
        if (work.view->score)
            fields["sources"].push_back(source_fields(source, work, number, placed));
    }
    return fields;
}

}  // namespace

std::string render_feedback(const Feedback& feedback) {
    const StudentGrade& grade = feedback.grade;
    TemplateFields fields{{"title", feedback.title},
                          {"name", display_name(grade)},
                          {"team", grade.team},
                          {"score", points_field(grade.score)},
                          {"max_score", to_string(grade.max_score)},
                          {"no_total", why_no_total(feedback)},
                          {"comment", prose_html(grade.marks.comment)},
                          {"several", feedback.work.size() > 1}};
    for (const GradeLine& line : grade_lines(feedback)) {
        fields["sum"].push_back({{"label", prose_html(line.label)},
                                 {"amount", line.amount},
                                 {"details", join(line.details, " ")},
                                 {"is_reason", line.is_reason}});
    }
    for (std::size_t i = 0; i < feedback.work.size(); ++i)
        fields["work"].push_back(work_fields(feedback.work[i], i + 1, grade.marks));
    return html_document(feedback.title + ": " + display_name(grade),
                         fill_template("feedback", fields));
}

}  // namespace grader::render
