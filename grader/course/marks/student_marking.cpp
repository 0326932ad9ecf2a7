#include "course/marks/student_marking.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "course/marks/rubric.hpp"

namespace grader::marks {

bool share_work(const StudentGrade& one, const StudentGrade& other) {
    return !one.team.empty() && one.team == other.team && hash_of_work(one) == hash_of_work(other);
}

StudentMarking::StudentMarking(ChangeDraft& draft, const StudentGrade& student, bool with_team,
                               std::string seen_work)
    : draft_(draft), chosen_{&student}, seen_work_(std::move(seen_work)) {
    draft.change.student = student.student;
    for (const StudentGrade& other : draft.students) {
        if (with_team && &other != &student && share_work(student, other))
            chosen_.push_back(&other);
    }
}

// Only confirm_work says that earlier marks hold for new files.
StudentNotes& StudentMarking::notes_while_marking(const StudentGrade& student) {
    StudentGrade marked = student;
    draft_.marks.give(marked, &student);
    StudentNotes& notes = draft_.notes_of(student.student);
    notes.marked_work = marked.marks.is_begun() ? marked.marks.marked_work
                        : seen_work_.empty()    ? work_to_mark(student)
                                                : seen_work_;
    return notes;
}

void StudentMarking::set_cell(const std::string& column, const std::string& seen,
                              const std::string& typed) {
    const std::vector<ManualPart>& parts = draft_.marks.settings().parts;
    if (std::ranges::count(value_columns(parts), column) == 0)
        throw Conflict("The assignment no longer has this part.");
    const std::string value = cell_value(typed, column, parts);
    for (const StudentGrade* student : chosen_) {
        const std::string now = draft_.value_of(*student, column);
        if (student == chosen_[0] && now != seen && now != value) {
            throw Conflict(
                fmt::format("Another tab or a spreadsheet has changed {} to {}. Save yours again "
                            "to replace it.",
                            column, in_brief(now)),
                now);
        }
        if (now != seen && now != value && !now.empty()) {
            throw Conflict(fmt::format(
                "A teammate has {} for {}. Turn off “Whole team” to mark each member apart.",
                in_brief(now), column));
        }
        if (now == value) continue;
        if (value.empty() && draft_.marks.sheet().cell(student->student, column).empty())
            throw Conflict("This comes from the team's row in the marks file. Clear it there.");
        std::erase(notes_while_marking(*student).blank_but_for_items, column);
        std::erase_if(notes_while_marking(*student).starts,
                      [&](const StartingMark& start) { return start.column == column; });
        draft_.put(*student, column, value);
    }
    draft_.change.what = fmt::format("Set {} to {}", column, in_brief(value));
}

void StudentMarking::fill_blanks() {
    for (const StudentGrade* student : chosen_) {
        for (const ManualPart& part : draft_.marks.settings().parts) {
            std::erase(draft_.notes_of(student->student).blank_but_for_items, part.id);
            if (!draft_.value_of(*student, part.id).empty()) continue;
            notes_while_marking(*student);
            move_mark(draft_, *student, part.id, {});
        }
    }
    draft_.change.what = "Give the blank parts full marks";
}

void StudentMarking::apply_item(int id, const std::optional<CodeLine>& line) {
    const RubricItem& applied = item_of(draft_.marks.log(), id);
    for (const StudentGrade* student : chosen_) {
        StudentNotes& notes = notes_while_marking(*student);
        const auto known = std::ranges::find(notes.notes, id, &Note::item);
        if (known != notes.notes.end()) {
            if (line) known->line = line;
            continue;
        }
        if (draft_.value_of(*student, applied.column).empty() &&
            std::ranges::count(notes.blank_but_for_items, applied.column) == 0)
            notes.blank_but_for_items.push_back(applied.column);
        move_mark(draft_, *student, applied.column, applied.points);
        notes.notes.push_back({.item = id, .line = line});
    }
    draft_.change.what = "Apply " + in_brief(applied.text);
}

// A wrong key that is pressed again must not leave full marks behind.
void StudentMarking::blank_if_untouched(const StudentGrade& student, const std::string& column) {
    StudentNotes& notes = draft_.notes_of(student.student);
    if (item_points(draft_.marks.log(), notes, column) ||
        std::ranges::count(notes.starts, column, &StartingMark::column) > 0 ||
        std::erase(notes.blank_but_for_items, column) == 0)
        return;
    std::erase_if(draft_.change.cells,
                  [&](const CellChange& cell) { return cell.student == student.student; });
    draft_.put(student, column, "");
}

void StudentMarking::remove_item(int id) {
    const RubricItem& removed = item_of(draft_.marks.log(), id);
    for (const StudentGrade* student : chosen_) {
        StudentNotes& notes = draft_.notes_of(student->student);
        if (!has_item(notes, id)) continue;
        move_mark(draft_, *student, removed.column, Points{} - removed.points);
        std::erase_if(notes.notes, [&](const Note& note) { return note.item == id; });
        blank_if_untouched(*student, removed.column);
    }
    draft_.change.what = "Take off " + in_brief(removed.text);
}

void StudentMarking::set_comment(const CodeLine& line, const std::string& seen,
                                 const std::string& typed) {
    const std::string text = cell_value(typed, comment_column, {});
    if (text == seen) return;
    for (const StudentGrade* student : chosen_) {
        std::vector<Note>& notes = notes_while_marking(*student).notes;
        const auto known = std::ranges::find(notes, Note{.text = seen, .line = line});
        if (known == notes.end() && !seen.empty()) {
            if (student != chosen_[0]) continue;
            throw Conflict("Another tab has changed this comment. Save yours again to add it.");
        }
        const auto place = known == notes.end() ? known : notes.erase(known);
        if (!text.empty()) notes.insert(place, {.text = text, .line = line});
    }
    draft_.change.what = fmt::format(
        "{} line {}", text.empty() ? "Remove the comment on" : "Comment on", line.number);
}

void StudentMarking::confirm_work() {
    for (const StudentGrade* student : chosen_)
        draft_.notes_of(student->student).marked_work = work_to_mark(*student);
    draft_.change.what = "Confirm the marks for the new files";
}

void settle_replaced(ChangeDraft& draft, std::span<const StudentGrade> students,
                     bool restores_saved) {
    for (const StudentGrade& student : students) {
        for (CellChange& cell : draft.marks.replaced_cells(student.student)) {
            if (restores_saved) std::swap(cell.before, cell.after);
            cell.after = cell_value(cell.after, cell.column, draft.marks.settings().parts);
            draft.change.cells.push_back(std::move(cell));
        }
    }
    draft.change.what =
        restores_saved ? "Restore what the page saved" : "Keep what the marks file has";
}

}  // namespace grader::marks
