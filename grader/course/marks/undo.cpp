#include "course/marks/undo.hpp"

#include <algorithm>

#include "course/marks/rubric.hpp"

namespace grader::marks {
namespace {

// The points of one change depend on the rubric as it then was, and a cell may have been changed
// and changed back.
bool is_built_on(const MarkingChange& later, const MarkingChange& earlier) {
    const auto involves = [](const MarkingChange& change, const ItemChange& item) {
        return std::ranges::any_of(change.notes, [&](const NotesChange& notes) {
            return has_item(notes.before, item.id) || has_item(notes.after, item.id);
        });
    };
    const auto is_changed_again = [&](const CellChange& cell) {
        return std::ranges::any_of(later.cells, [&](const CellChange& other) {
            return other.student == cell.student && other.column == cell.column;
        });
    };
    return std::ranges::any_of(earlier.cells, is_changed_again) ||
           std::ranges::any_of(earlier.items,
                               [&](const auto& item) { return involves(later, item); }) ||
           std::ranges::any_of(later.items,
                               [&](const auto& item) { return involves(earlier, item); });
}

MarkingChange reversed(MarkingChange change) {
    for (CellChange& cell : change.cells) std::swap(cell.before, cell.after);
    for (ItemChange& item : change.items) std::swap(item.before, item.after);
    for (NotesChange& notes : change.notes) std::swap(notes.before, notes.after);
    return change;
}

// A regrade may have dropped the student or the part.
bool is_in_class(const ChangeDraft& draft, const CellChange& cell) {
    return grade_of(cell.student, draft.students) != nullptr &&
           std::ranges::count(value_columns(draft.marks.settings().parts), cell.column) > 0;
}

/// Whether all that `step` changes is as it was before, and no other change is in its way: a later
/// one that builds on it, or an earlier one that it builds on and that has since been undone.
bool can_make(const ChangeDraft& draft, const MarkingChange& step) {
    const MarkingLog& log = draft.marks.log();
    const auto is_in_the_way = [&](const auto& numbered) {
        const auto& [number, other] = numbered;
        return ((number > step.number && other.undone_by == 0) ||
                (number < step.number && step.undone_by != 0 && other.undone_by > step.number)) &&
               is_built_on(other, step);
    };
    const auto cell_fits = [&](const CellChange& cell) {
        const std::string now = draft.marks.sheet().cell(cell.student, cell.column);
        return now == cell.before || now == cell.after || !is_in_class(draft, cell);
    };
    const auto notes_fit = [&](const NotesChange& notes) {
        return log.notes_of(notes.student) == notes.before;
    };
    const auto item_fits = [&](const ItemChange& item) {
        return log.items().contains(item.id) ? item.before == log.items().at(item.id)
                                             : !item.before;
    };
    return std::ranges::none_of(log.changes(), is_in_the_way) &&
           std::ranges::all_of(step.cells, cell_fits) &&
           std::ranges::all_of(step.notes, notes_fit) && std::ranges::all_of(step.items, item_fits);
}

}  // namespace

void retrace(ChangeDraft& draft, int number, Retrace way) {
    const auto found = draft.marks.log().changes().find(number);
    if (found == draft.marks.log().changes().end()) throw Conflict("There is no such change.");
    const MarkingChange& change = found->second;
    const bool undoes = way == Retrace::undo;
    if (undoes == (change.undone_by != 0)) return;
    if (!change.student.empty() && grade_of(change.student, draft.students) == nullptr)
        throw Conflict("The student whom this was about is no longer in the results.");
    if (MarkingChange step = undoes ? reversed(change) : change; can_make(draft, step)) {
        for (CellChange& cell : step.cells) {
            if (!is_in_class(draft, cell)) continue;
            cell.after = cell_value(cell.after, cell.column, draft.marks.settings().parts);
            draft.change.cells.push_back(cell);
        }
        for (const NotesChange& notes : step.notes) draft.notes_of(notes.student) = notes.after;
        draft.change.items = step.items;
    } else if (undoes && is_deletion(change)) {
        restore_item(draft, change);
    } else {
        throw Conflict(
            undoes ? "This cannot be undone, since a later change or a spreadsheet built on it."
                   : "This cannot be redone, since what it changed is no longer as it was.");
    }
    draft.change.what = (undoes ? "Undo: " : "Redo: ") + change.what;
    draft.change.student = change.student;
    (undoes ? draft.change.undoes : draft.change.redoes) = number;
}

}  // namespace grader::marks
