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
    return draft.find_student(cell.student) != nullptr &&
           std::ranges::count(value_columns(draft.marks.settings().parts), cell.column) > 0;
}

bool can_take_back(const ChangeDraft& draft, const MarkingChange& change) {
    if (!change.student.empty() && draft.find_student(change.student) == nullptr)
        throw Conflict("The student whom this was about is no longer in the results.");
    const MarkingLog& log = draft.marks.log();
    const auto is_in_the_way = [&](const MarkingChange& other) {
        return other.number > change.number && is_built_on(other, change);
    };
    const auto cell_stands = [&](const CellChange& cell) {
        const std::string now = draft.marks.sheet().cell(cell.student, cell.column);
        return now == cell.after || now == cell.before || !is_in_class(draft, cell);
    };
    const auto notes_stand = [&](const NotesChange& notes) {
        return log.notes_of(notes.student) == notes.after;
    };
    const auto item_stands = [&](const ItemChange& item) {
        const auto now = log.items().find(item.id);
        return item.after == (now == log.items().end() ? std::nullopt : std::optional(now->second));
    };
    return std::ranges::none_of(log.changes(), is_in_the_way) &&
           std::ranges::all_of(change.cells, cell_stands) &&
           std::ranges::all_of(change.notes, notes_stand) &&
           std::ranges::all_of(change.items, item_stands);
}

void take_back(ChangeDraft& draft, const MarkingChange& change) {
    for (const CellChange& cell : change.cells) {
        if (!is_in_class(draft, cell)) continue;
        draft.change.cells.push_back(
            {cell.student, cell.column, cell.after,
             cell_value(cell.before, cell.column, draft.marks.settings().parts)});
    }
    for (const NotesChange& notes : change.notes) draft.notes_of(notes.student) = notes.before;
    for (const ItemChange& item : change.items)
        draft.change.items.push_back({item.id, item.after, item.before});
}

}  // namespace

void undo(ChangeDraft& draft, int number) {
    const std::vector<MarkingChange>& changes = draft.marks.log().changes();
    const auto undone = std::ranges::find(changes, number, &MarkingChange::number);
    if (undone == changes.end()) throw Conflict("This change has already been undone.");
    if (can_take_back(draft, *undone)) {
        take_back(draft, *undone);
    } else if (is_deletion(*undone)) {
        restore_item(draft, *undone);
    } else {
        throw Conflict("This cannot be undone, since a later change or a spreadsheet built on it.");
    }
    draft.change.what = "Undo: " + undone->what;
    draft.change.student = undone->student;
    draft.change.undoes = number;
}

void redo(ChangeDraft& draft, int number) {
    const std::map<int, UndoneChange>& undone = draft.marks.log().undone();
    if (!undone.contains(number)) throw Conflict("This change has already been redone.");
    const MarkingChange& redone = undone.at(number).change;
    const bool has_lost_its_ground = std::ranges::any_of(undone, [&](const auto& other) {
        return other.first < number && other.second.undone_by > number &&
               is_built_on(redone, other.second.change);
    });
    const MarkingChange undoing = reversed(redone);
    if (has_lost_its_ground || !can_take_back(draft, undoing))
        throw Conflict("This cannot be redone, since what it changed is no longer as it was.");
    take_back(draft, undoing);
    draft.change.what = "Redo: " + redone.what;
    draft.change.student = redone.student;
    draft.change.redoes = number;
}

}  // namespace grader::marks
