// Rubric items, and how they move the marks of those who have them.
//
// A student's mark is where it starts, which is the part's maximum, plus the points of their rubric
// items, kept between 0 and the maximum. A mark that was typed becomes the start of later items.
#pragma once

#include "course/marks/change_draft.hpp"

namespace grader::marks {

/// Throws Conflict if it has been deleted.
const RubricItem& item_of(const MarkingLog& log, int id);
bool has_item(const StudentNotes& notes, int id);
/// The sum of the items that count in this column. Nullopt if there is none.
std::optional<Points> item_points(const MarkingLog& log, const StudentNotes& notes,
                                  const std::string& column);

/// Moves the mark by `shift`. It comes before the student's items are changed to match.
void move_mark(ChangeDraft& draft, const StudentGrade& student, const std::string& column,
               Points shift);

/// Without `seen` it is a new item, and without `wanted` it goes. Returns its id.
int change_item(ChangeDraft& draft, const std::optional<RubricItem>& seen,
                std::optional<RubricItem> wanted);

/// Whether all that the change did was to delete a rubric item.
bool is_deletion(const MarkingChange& change);
/// Those who had it get it again, and it moves their marks from where they are now.
void restore_item(ChangeDraft& draft, const MarkingChange& deletion);

}  // namespace grader::marks
