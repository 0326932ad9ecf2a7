#include "classroom/follow_marks.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "classroom/output_folder.hpp"
#include "lms/gradebook/gradebook.hpp"
#include "report/html/pages.hpp"

namespace grader::classroom {

void give_marks(const fs::path& root, ClassSummary& summary, const marks::ClassMarks& marks,
                const std::function<const StudentGrade*(const StudentGrade&)>& before,
                Pages pages) {
    for (StudentGrade& student_grade : summary.student_grades) {
        const Marks earlier = student_grade.marks;
        marks.give(student_grade, before(student_grade));
        if (pages == Pages::changed && student_grade.marks == earlier) continue;
        write_if_changed(
            root / feedback_path(student_grade.student),
            report::render_feedback({summary.title, student_grade,
                                     read_shown_work(root, student_grade, Audience::student),
                                     marks.settings().late}));
    }
    std::ranges::copy(marks.class_attention(summary.student_grades),
                      std::back_inserter(summary.attention));
}

std::optional<StoredClass> follow_marks(const fs::path& root, Pages pages) {
    const std::optional<Descriptor> lock = lock_for_marking(root);
    if (!lock) return std::nullopt;
    StoredClass found = read_class(root);
    if (fs::exists(history_path(root, found.stored.run))) {
        throw InputError({root}, "the last grading into this folder was cut short",
                         "Run the same `grader grade` again, which finishes it.");
    }
    if (!found.setup) return found;
    ClassSummary& summary = found.stored.summary;
    const marks::ClassMarks marks(marks_settings(*found.setup, root),
                                  marks::members_of(summary.student_grades));
    require_marks_file(found, marks.settings());
    summary.attention = found.setup->attention;
    give_marks(
        root, summary, marks, [](const StudentGrade& own) { return &own; }, pages);
    // What a grading changed no longer tells the story of a score that has since been marked.
    std::erase_if(summary.changes, [&](const Change& change) {
        const auto now =
            std::ranges::find(summary.student_grades, change.student, &StudentGrade::student);
        return now != summary.student_grades.end() && now->score != change.after;
    });
    std::optional<std::string> gradebook;
    if (found.setup->gradebook) {
        lms::FilledGradebook filled = open_export(found).fill(summary.student_grades);
        std::ranges::copy(filled.attention, std::back_inserter(summary.attention));
        gradebook = std::move(filled.bytes);
    }
    write_class_files(root, found.stored, gradebook);
    return found;
}

StoredClass open_up_to_date(const fs::path& root) {
    if (const StoredClass found = read_class(root); found.setup)
        set_legacy_encoding(found.setup->encoding);
    std::optional<StoredClass> found = follow_marks(root, Pages::all);
    if (!found)
        throw InputError({root}, "another grader is writing to this folder", "Wait for it.");
    return std::move(*found);
}

}  // namespace grader::classroom
