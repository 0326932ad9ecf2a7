#include "classroom/complete_grading.hpp"

#include "grades/regrade.hpp"
#include "report/text/class_tables.hpp"

namespace grader::classroom {

CompletedGrading complete_grading(const OutputFolder& out, ClassSummary summary,
                                  const lms::Gradebook* gradebook) {
    // Here and not in grade_class, since a shard does not know the earlier grades.
    for (StudentGrade& student_grade : summary.student_grades) {
        const StudentGrade* before = out.previous(student_grade);
        if (before == nullptr) continue;
        grades::flag_outdated_override(student_grade, *before);
        grades::flag_doubtful_floor(student_grade, *before, summary.student_grades);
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
    completed.json = out.commit(std::move(summary), gradebook_bytes);
    return completed;
}

}  // namespace grader::classroom
