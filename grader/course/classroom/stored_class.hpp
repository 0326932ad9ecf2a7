// Reading a complete grading back from its output folder.
#pragma once

#include "course/lms/gradebook/gradebook.hpp"
#include "course/marks/class_marks.hpp"
#include "model/student_work.hpp"
#include "render/feedback.hpp"
#include "store/setup_json.hpp"
#include "store/summary_json.hpp"

namespace grader::classroom {

struct StoredClass {
    fs::path root;
    store::StoredSummary stored;
    /// Absent in a folder of release 1, which then has no marks and no copy of the code.
    std::optional<store::GradingSetup> setup;
    /// From follow_marks: what moved or was brought back, ready to print. Often empty.
    std::string news;
    /// From follow_marks. Only what the marking page did not save makes it another file.
    fs::path copy_of_marks;

    const ClassSummary& summary() const { return stored.summary; }
};

/// Throws InputError unless the folder holds the results of a whole class.
StoredClass read_class(const fs::path& root);

/// Throws the InputError that asks for a new grading. `lack` completes "these results".
[[noreturn]] void refuse_release_1(const fs::path& root, const std::string& lack);

/// The grading in `root` keeps its marks there, unless the assignment names a file.
marks::MarksSettings marks_settings(const store::GradingSetup& setup, const fs::path& root);

/// Throws InputError if the grades have marks and their file is gone, which would blank them.
void require_marks_file(const StoredClass& graded, const marks::MarksSettings& settings);

/// The gradebook as it was exported. The setup must have one.
lms::Gradebook open_export(const StoredClass& graded);

enum class Audience { student, instructor };

/// Throws InputError if one of the student's files is lost or damaged.
std::vector<render::ShownWork> read_shown_work(const fs::path& root,
                                               const StudentGrade& student_grade,
                                               Audience audience);

}  // namespace grader::classroom
