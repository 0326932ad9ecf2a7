// Bringing the totals, the feedback and the gradebook up to date with the marks, without grading.
#pragma once

#include "course/classroom/stored_class.hpp"
#include "course/marks/marks_store.hpp"

namespace grader::classroom {

enum class Pages { changed, all };

/// Other commands wait until it is unlocked or gone.
marks::MarksStore open_marks(const StoredClass& graded, marks::Restore restore);

/// Gives a new grading its marks, and adds to both `attention`s. Returns for a terminal each mark
/// and comment of the `previous` one that it no longer has.
std::string mark_grading(const StoredClass& previous, ClassSummary& summary, ledger::Setup& setup);

/// Returns the class as the folder now has it, or nullopt, having done nothing, while a grader is
/// writing there. Throws InputError for a mistake in the marks, or for a grading that was cut
/// short.
std::optional<StoredClass> follow_marks(const fs::path& root, Pages pages);

/// The same, but a grader at work is an InputError too.
StoredClass open_up_to_date(const fs::path& root);

/// The same, but no result is written unless the marks have changed.
StoredClass read_up_to_date(const fs::path& root);

}  // namespace grader::classroom
