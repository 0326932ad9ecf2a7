// The page of feedback that one student gets.
#include "base/text.hpp"
#include "render/html/page_fields.hpp"
#include "render/html/page_source.hpp"
#include "render/html/pages.hpp"

namespace grader::render {
namespace {

TemplateFields work_fields(const ShownWork& work, std::size_t number, const Marks& marks) {
    const std::vector<PlacedAnnotation> placed = annotations_on(work, marks);
    return {{"number", number},
            {"exercise", work.title.empty() ? work.view->exercise : work.title},
            {"earned", points_field(work.grade.earned)},
            {"weight", to_string(work.grade.weight)},
            {"results", render_results(work, number)},
            {"has_comments", !placed.empty()},
            {"comments", comment_fields(work, number, placed)},
            {"sources", work.view->score ? source_fields(work, number, placed) : TemplateFields()}};
}

TemplateFields sum_fields(const Feedback& feedback) {
    TemplateFields rows = TemplateFields::array();
    for (const GradeLine& line : grade_lines(feedback)) {
        rows.push_back({{"label", prose_html(line.label)},
                        {"amount", line.amount},
                        {"details", join(line.details, " ")},
                        {"is_reason", line.is_reason}});
    }
    return rows;
}

}  // namespace

std::string render_feedback(const Feedback& feedback) {
    const StudentGrade& grade = feedback.grade;
    TemplateFields fields = score_fields(grade);
    fields["title"] = feedback.title;
    fields["name"] = display_name(grade);
    fields["no_total"] = why_no_total(feedback);
    fields["sum"] = sum_fields(feedback);
    fields["has_sum"] = !fields["sum"].empty();
    fields["comment"] = prose_html(grade.marks.comment);
    fields["several"] = feedback.work.size() > 1;
    for (std::size_t i = 0; i < feedback.work.size(); ++i)
        fields["work"].push_back(work_fields(feedback.work[i], i + 1, grade.marks));
    return html_document(feedback.title + ": " + display_name(grade),
                         fill_template("feedback", fields));
}

}  // namespace grader::render
