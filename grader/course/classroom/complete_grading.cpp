#include "course/classroom/complete_grading.hpp"

#include <algorithm>

#include "course/classroom/follow_marks.hpp"
#include "course/classroom/upload_record.hpp"
#include "course/marks/new_keys.hpp"
#include "course/totals/regrade.hpp"
#include "render/text/class_tables.hpp"

namespace grader::classroom {

CompletedGrading complete_grading(const OutputFolder& out, ClassSummary summary,
                                  std::optional<store::GradingSetup> setup,
                                  const lms::Gradebook* gradebook) {
    // Here and not in grade_class, since a shard does not know the earlier grades.
    for (StudentGrade& student_grade : summary.student_grades) {
        const StudentGrade* before = out.previous(student_grade);
        if (before == nullptr) continue;
        totals::flag_outdated_override(student_grade, *before);
        totals::flag_doubtful_floor(student_grade, *before, summary.student_grades);
    }
    CompletedGrading completed;
    if (setup) {
        // Only now is it known whose files these are, and someone may have been marking meanwhile.
        const marks::MarksSettings settings = marks_settings(*setup, out.root());
        marks::MarksCopies copies(out.root(), settings, summary);
        for (std::string& remark : copies.update(marks::Restore::log_and_file)) {
            if (std::ranges::count(setup->attention, remark) == 0)
                setup->attention.push_back(std::move(remark));
        }
        std::ranges::copy(
            marks::follow_new_keys(copies, settings, out.previous_summary().student_grades,
                                   summary.student_grades),
            std::back_inserter(setup->attention));
        const marks::ClassMarks marks(settings, marks::members_of(summary.student_grades));
        if (marks::is_in_use(settings) && marks::read_marks_file(settings).empty())
            write_atomically(settings.file, marks.sheet().bytes());
        std::ranges::copy(setup->attention, std::back_inserter(summary.attention));
        setup->attention = summary.attention;
        give_marks(
            out.files(), summary, marks, [&](const StudentGrade& now) { return out.previous(now); },
            Pages::changed);
        completed.replaced_marks = replaced_marks_text(out.previous_summary().student_grades,
                                                       summary.student_grades, copies.latest());
    }
    summary.changes = out.changes_in(summary.student_grades);

    std::optional<lms::FilledGradebook> filled;
    if (gradebook != nullptr) {
        filled = fill_gradebook(out.root(), *gradebook, summary.student_grades);
        std::ranges::copy(filled->attention, std::back_inserter(summary.attention));
        completed.replaced = filled->replaced;
        completed.has_upload = filled->upload.has_value();
    }
    completed.text = render::summary_text(summary, out.has_previous(), completed.replaced) +
                     completed.replaced_marks;
    out.put_setup(setup, gradebook != nullptr ? gradebook->exported() : "");
    completed.json = out.commit(std::move(summary), filled);
    return completed;
}

}  // namespace grader::classroom
