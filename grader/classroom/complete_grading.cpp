#include "classroom/complete_grading.hpp"

#include <algorithm>

#include "classroom/follow_marks.hpp"
#include "grades/regrade.hpp"
#include "report/text/class_tables.hpp"

namespace grader::classroom {

CompletedGrading complete_grading(const OutputFolder& out, ClassSummary summary,
                                  std::optional<store::GradingSetup> setup,
                                  const lms::Gradebook* gradebook) {
    // Here and not in grade_class, since a shard does not know the earlier grades.
    for (StudentGrade& student_grade : summary.student_grades) {
        const StudentGrade* before = out.previous(student_grade);
        if (before == nullptr) continue;
        grades::flag_outdated_override(student_grade, *before);
        grades::flag_doubtful_floor(student_grade, *before, summary.student_grades);
    }
    if (setup) {
        // Read again, since someone may have been marking all the while.
        const marks::ClassMarks marks(marks_settings(*setup, out.root()),
                                      marks::members_of(summary.student_grades));
        std::ranges::copy(setup->attention, std::back_inserter(summary.attention));
        setup->attention = summary.attention;
        give_marks(
            out.root(), summary, marks, [&](const StudentGrade& now) { return out.previous(now); },
            Pages::changed);
    }
    summary.changes = out.changes_in(summary.student_grades);

    CompletedGrading completed;
    std::optional<std::string> gradebook_bytes;
    if (gradebook != nullptr) {
        lms::FilledGradebook filled = gradebook->fill(summary.student_grades);
        summary.attention.insert(summary.attention.end(), filled.attention.begin(),
                                 filled.attention.end());
        completed.replaced = std::move(filled.replaced);
        gradebook_bytes = std::move(filled.bytes);
    }
    completed.text = report::summary_text(summary, out.has_previous(), completed.replaced);
    out.put_setup(setup, gradebook != nullptr ? gradebook->exported() : "");
    completed.json = out.commit(std::move(summary), gradebook_bytes);
    return completed;
}

}  // namespace grader::classroom
