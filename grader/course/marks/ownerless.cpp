#include "course/marks/ownerless.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "course/marks/rubric.hpp"

namespace grader::marks {
namespace {

bool is_in_grading(const ChangeDraft& draft, OwnerKind kind, const std::string& name) {
    if (kind == OwnerKind::student) return grade_of(name, draft.students) != nullptr;
    if (kind == OwnerKind::part) {
        return name == adjust_column ||
               std::ranges::count(draft.marks.settings().parts, name, &ManualPart::id) > 0;
    }
    return !draft.students.empty() &&
           std::ranges::count(draft.students[0].parts, name, &ExerciseGrade::exercise) > 0;
}

void hand_over_student(ChangeDraft& draft, const std::string& lost, const std::string& heir) {
    StudentNotes left = std::exchange(draft.notes_of(lost), {});
    if (heir.empty()) return;
    draft.change.student = heir;
    draft.change.former_key = lost;
    StudentNotes& own = draft.notes_of(heir);
    if (own == StudentNotes()) {
        own = std::move(left);
        return;
    }
    for (const Note& note : left.notes) {
        if (note.item == 0 ? std::ranges::count(own.notes, note) == 0 : !has_item(own, note.item))
            own.notes.push_back(note);
    }
}

void hand_over_part(ChangeDraft& draft, const std::string& lost, const std::string& heir) {
    for (const auto& [id, item] : draft.marks.log().items()) {
        if (item.column != lost) continue;
        ItemChange& change = draft.change.items.emplace_back(ItemChange{id, item});
        if (!heir.empty()) change.after = RubricItem{id, heir, item.text, item.points};
    }
    for (const auto& [student, unused] : draft.marks.log().notes()) {
        StudentNotes& notes = draft.notes_of(student);
        if (heir.empty()) {
            std::erase_if(notes.notes, [&](const Note& note) {
                return std::ranges::count(draft.change.items, note.item, &ItemChange::id) > 0;
            });
            continue;
        }
        std::ranges::replace(notes.blank_but_for_items, lost, heir);
        for (StartingMark& start : notes.starts) {
            if (start.column == lost) start.column = heir;
        }
    }
}

// An item that was applied on a line still counts without it.
void hand_over_exercise(ChangeDraft& draft, const std::string& lost, const std::string& heir) {
    for (const auto& [student, unused] : draft.marks.log().notes()) {
        std::vector<Note>& notes = draft.notes_of(student).notes;
        for (Note& note : notes) {
            if (!note.line || note.line->exercise != lost) continue;
            note.line->exercise = heir;
            if (heir.empty()) note.line.reset();
        }
        std::erase_if(notes, [](const Note& note) { return note.item == 0 && !note.line; });
    }
}

/// What tells a student apart, under a key that only one of two gradings has.
struct KeyHolder {
    std::string key;
    std::string name;
    std::string work;
    std::map<std::string, std::string> cells;
};

/// The one who is more alike than all the others. Null if there is none. Two students may hand in
/// the same files, so those alone prove nothing.
const KeyHolder* likest(const KeyHolder& one, const std::vector<KeyHolder>& others) {
    const KeyHolder* found = nullptr;
    int most = 0;
    for (const KeyHolder& other : others) {
        if (one.work.empty() || one.work != other.work) continue;
        const bool is_akin = contains(one.key, other.key) || contains(other.key, one.key) ||
                             (!one.name.empty() && one.name == other.name);
        const int signs =
            (is_akin ? 1 : 0) + (!one.cells.empty() && one.cells == other.cells ? 1 : 0);
        if (signs >= most) found = signs > most ? &other : nullptr;
        most = std::max(most, signs);
    }
    return found;
}

}  // namespace

std::map<LostOwner, std::set<std::string>> ownerless(const ClassMarks& marks,
                                                     const std::vector<StudentGrade>& students) {
    const ChangeDraft draft(marks, students);
    std::map<LostOwner, std::set<std::string>> texts;
    const auto add = [&](OwnerKind kind, const std::string& name, const std::string& text) {
        if (!is_in_grading(draft, kind, name)) texts[{kind, name}].insert(text);
    };
    const std::map<int, RubricItem>& items = marks.log().items();
    for (const auto& [id, item] : items) add(OwnerKind::part, item.column, item.text);
    for (const auto& [student, notes] : marks.log().notes()) {
        for (const Note& note : notes.notes) {
            const std::string& text =
                items.contains(note.item) ? items.at(note.item).text : note.text;
            add(OwnerKind::student, student, text);
            if (note.line) add(OwnerKind::exercise, note.line->exercise, text);
        }
    }
    return texts;
}

std::vector<std::string> ownerless_attention(const ClassMarks& marks,
                                             const std::vector<StudentGrade>& students) {
    std::map<OwnerKind, std::vector<std::string>> names;
    for (const auto& [lost, texts] : ownerless(marks, students))
        names[lost.kind].push_back(lost.name);
    std::vector<std::string> lines;
    lines.reserve(names.size());
    for (const auto& [kind, lost] : names) {
        lines.push_back(fmt::format(
            "Some rubric items or comments on lines are in nobody's feedback, since they are for "
            "{} that this grading does not have: {}. Give them to another {}, or discard them, "
            "under \"Without an owner\" in `grader review`.",
            counted(lost.size(), name_of(kind)), listed(lost), name_of(kind)));
    }
    return lines;
}

void hand_over(ChangeDraft& draft, const LostOwner& lost, const std::string& heir) {
    if (is_in_grading(draft, lost.kind, lost.name) ||
        (!heir.empty() && !is_in_grading(draft, lost.kind, heir)))
        throw Conflict("A new grading has changed the students, the parts or the exercises.");
    if (lost.kind == OwnerKind::student) hand_over_student(draft, lost.name, heir);
    if (lost.kind == OwnerKind::part) hand_over_part(draft, lost.name, heir);
    if (lost.kind == OwnerKind::exercise) hand_over_exercise(draft, lost.name, heir);
    draft.change.what = fmt::format("{} the items and comments of an earlier {}",
                                    heir.empty() ? "Discard" : "Take over", name_of(lost.kind));
}

std::vector<MarkingChange> follow_new_keys(const ClassMarks& marks,
                                           const std::vector<StudentGrade>& before,
                                           const std::vector<StudentGrade>& now) {
    std::vector<KeyHolder> gone;
    for (const StudentGrade& one : before) {
        if (grade_of(one.student, now) == nullptr)
            gone.push_back({one.student, one.name, hash_of_work(one), cells_of(one.marks)});
    }
    // A marks file and its log may be older than the output folder.
    for (const auto& [key, notes] : marks.log().notes()) {
        if (!before.empty() || grade_of(key, now) != nullptr) continue;
        gone.push_back({.key = key, .work = notes.marked_work});
        for (const CellChange& cell : marks.log().saved_cells(key)) {
            if (!cell.after.empty()) gone.back().cells[cell.column] = cell.after;
        }
    }
    std::vector<KeyHolder> come;
    for (const StudentGrade& one : now) {
        if (!gone.empty() && grade_of(one.student, before) == nullptr &&
            marks.log().notes_of(one.student) == StudentNotes())
            come.push_back(
                {one.student, one.name, hash_of_work(one), cells_of(marks.marks_of(one))});
    }
    std::vector<MarkingChange> changes;
    for (const KeyHolder& lost : gone) {
        const KeyHolder* heir = likest(lost, come);
        if (heir == nullptr || likest(*heir, gone) != &lost) continue;
        ChangeDraft draft(marks, now);
        hand_over(draft, {OwnerKind::student, lost.key}, heir->key);
        if (std::optional<MarkingChange> change = draft.finish())
            changes.push_back(std::move(*change));
    }
    return changes;
}

}  // namespace grader::marks
