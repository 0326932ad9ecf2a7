#include "course/classroom/stored_class.hpp"

#include <algorithm>

#include "course/classroom/output_folder.hpp"
#include "store/result_json.hpp"
#include "store/work_json.hpp"

namespace grader::classroom {

StoredClass read_class(const fs::path& root) {
    std::error_code error;
    if (!fs::exists(root / summary_file, error)) {
        throw InputError({root},
                         fs::is_directory(root, error) ? "this folder holds no results"
                                                       : "there is no such folder",
                         "Name a folder that `grader grade --out` has written.");
    }
    if (fs::exists(root / shard_file)) {
        throw InputError({root}, "this folder holds a shard, not a whole class",
                         "Join the shards with `grader merge`, and name its folder.");
    }
    StoredClass found{root, store::read_summary(root / summary_file)};
    std::ranges::sort(found.stored.summary.student_grades, {}, &StudentGrade::student);
    if (fs::exists(root / setup_file)) found.setup = store::read_setup(root);
    return found;
}

void refuse_release_1(const fs::path& root, const std::string& lack) {
    throw InputError({root}, "an older grader wrote these results, so they lack " + lack,
                     "Run the same `grader grade` again into this folder.");
}

marks::MarksSettings marks_settings(const store::GradingSetup& setup, const fs::path& root) {
    return {setup.marks_file.value_or(root / "marks.csv"), setup.marks_file.has_value(),
            setup.manual, setup.late, setup.encoding};
}

void require_marks_file(const StoredClass& graded, const marks::MarksSettings& settings) {
    std::error_code error;
    if (fs::file_size(settings.file, error) > 0 && !error) return;
    const bool has_cells =
        std::ranges::any_of(graded.summary().student_grades,
                            [](const StudentGrade& one) { return one.marks.has_cells(); });
    if (!has_cells) return;
    throw InputError(
        {settings.file}, "the marks file is gone or empty",
        "Put it back, or run `grader grade` again, which restores it from its latest copy.");
}

lms::Gradebook open_export(const StoredClass& graded) {
    const store::GradebookUse& use = graded.setup.value().gradebook.value();
    const std::vector<StudentGrade>& all = graded.summary().student_grades;
    return {graded.root / export_file,
            graded.setup->encoding,
            use.column,
            graded.summary().title,
            all.empty() ? Points{} : all[0].max_score,
            use.handed_in};
}

std::vector<render::ShownWork> read_shown_work(const fs::path& root,
                                               const StudentGrade& student_grade,
                                               Audience audience) {
    const StudentWork work = store::read_work(root / work_path(student_grade.student));
    std::vector<render::ShownWork> shown;
    for (const ExerciseGrade& part : student_grade.parts) {
        const auto found =
            std::ranges::find(work.exercises, part.exercise, &ExerciseFiles::exercise);
        ExerciseFiles own = found == work.exercises.end() ? ExerciseFiles() : *found;
        Result result =
            store::read_result(root / result_path(student_grade.student, part.exercise));
        shown.push_back({std::move(own.title), part,
                         audience == Audience::student ? View::for_student(std::move(result))
                                                       : View::revealed(std::move(result)),
                         std::move(own.files)});
    }
    return shown;
}

}  // namespace grader::classroom
