// Bringing the totals, the feedback and the gradebook up to date with the marks, without grading.
#pragma once

#include "course/classroom/stored_class.hpp"

namespace grader::classroom {

enum class Pages { changed, all };

/// Gives each grade its marks. `before` are the grades of the last complete grading.
void give_marks(ClassSummary& summary, const marks::ClassMarks& marks,
                const std::vector<StudentGrade>& before);

/// For a terminal: each mark and comment of `before` that `now` no longer has, and where it is
/// kept. Both are in student order. Empty if there is none.
std::string replaced_marks_text(const std::vector<StudentGrade>& before,
                                const std::vector<StudentGrade>& now,
                                const fs::path& copy_of_marks);

/// Copies the marks, and puts back their log if it is gone.
/// Returns the class as the folder now has it, or nullopt, having done nothing, while a grader is
/// writing there. Throws InputError for a mistake in the marks, or for a grading that was cut
/// short.
std::optional<StoredClass> follow_marks(const fs::path& root, Pages pages);

/// The same, but a grader at work is an InputError too.
StoredClass open_up_to_date(const fs::path& root);

}  // namespace grader::classroom
