#include "marks/change_draft.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/time.hpp"

namespace grader::marks {
namespace {

constexpr std::size_t longest_item = 300;

std::string in_brief(const std::string& text) {
    return text.empty() ? "blank" : "“" + shorten(join(split_words(text), " "), 60) + "”";
}

bool has_item(const StudentNotes& notes, int id) {
    return std::ranges::count(notes.notes, id, &Note::item) > 0;
}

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

}  // namespace

bool is_deletion(const MarkingChange& change) {
    return change.items.size() == 1 && change.items[0].before && !change.items[0].after;
}

const StudentGrade* ChangeDraft::find_student(const std::string& key) const {
    const auto found = std::ranges::lower_bound(student_grades_, key, {}, &StudentGrade::student);
    return found == student_grades_.end() || found->student != key ? nullptr : &*found;
}

void ChangeDraft::choose(const std::string& student, bool with_team, std::string seen_work) {
    seen_work_ = std::move(seen_work);
    const StudentGrade* first = find_student(student);
    if (first == nullptr) throw Conflict("This student is no longer in the results.");
    chosen_ = {first};
    change_.student = student;
    if (!with_team || first->team.empty()) return;
    for (const StudentGrade& other : student_grades_) {
        if (&other != first && other.team == first->team) chosen_.push_back(&other);
    }
}

const RubricItem& ChangeDraft::item(int id) const {
    for (const ItemChange& change : change_.items) {
        if (change.id == id && change.after) return *change.after;
    }
    const auto found = marks_.log().items().find(id);
    if (found == marks_.log().items().end()) throw Conflict("This rubric item has been deleted.");
    return found->second;
}

StudentNotes& ChangeDraft::notes_of(const StudentGrade& student) {
    return notes_.try_emplace(student.student, marks_.log().notes_of(student.student))
        .first->second;
}

// Only confirm_work says that earlier marks hold for new files.
StudentNotes& ChangeDraft::notes_while_marking(const StudentGrade& student) {
    StudentGrade marked = student;
    marks_.give(marked, &student);
    StudentNotes& notes = notes_of(student);
    notes.marked_work = marked.marks.is_begun() ? marked.marks.marked_work
                        : seen_work_.empty()    ? work_to_mark(student)
                                                : seen_work_;
    return notes;
}

void ChangeDraft::put(const StudentGrade& student, const std::string& column,
                      const std::string& value) {
    const std::string before = marks_.sheet().cell(student.student, column);
    if (before != value) change_.cells.push_back({student.student, column, before, value});
}

Points ChangeDraft::item_points(const StudentNotes& notes, const std::string& column) const {
    Points sum;
    for (const Note& note : notes.notes) {
        const auto found = marks_.log().items().find(note.item);
        if (found != marks_.log().items().end() && found->second.column == column)
            sum += found->second.points;
    }
    return sum;
}

// The rubric would otherwise take a spreadsheet's old value for a mark that somebody typed.
void ChangeDraft::require_settled(const StudentGrade& student, const std::string& column) const {
    if (std::ranges::count(marks_.replaced_cells(student.student), column, &ReplacedCell::column) ==
        0)
        return;
    throw Conflict(
        "This would move a mark that a spreadsheet has replaced. First restore it, or keep the "
        "file's.");
}

// `from` and `to` are the sums of the student's items in this column.
void ChangeDraft::move_mark(const StudentGrade& student, const std::string& column, Points from,
                            Points to) {
    const std::vector<ManualPart>& parts = marks_.settings().parts;
    const auto part = std::ranges::find(parts, column, &ManualPart::id);
    if (part == parts.end() && column != adjust_column) return;  // The assignment dropped it.
    require_settled(student, column);
    const Points usual_start = part == parts.end() ? Points{} : part->max_score;
    const auto bounded = [&](Points mark) {
        return part == parts.end() ? mark : std::clamp(mark, Points{}, part->max_score);
    };
    std::vector<StartingMark>& starts = notes_of(student).starts;
    const auto known = std::ranges::find(starts, column, &StartingMark::column);
    const std::optional<Points> mark =
        parse_mark(marks_.sheet().value_for(member_of(student), column));
    Points start = known == starts.end() || !mark ? usual_start : known->points;
    if (mark && bounded(start + from) != *mark) start = *mark - from;
    if (known != starts.end()) starts.erase(known);
    if (start != usual_start) starts.push_back({column, start});
    put(student, column, cell_value(to_string(bounded(start + to)), column, parts));
}

void ChangeDraft::set_cell(const std::string& column, const std::string& seen,
                           const std::string& typed) {
    const std::vector<ManualPart>& parts = marks_.settings().parts;
    if (std::ranges::count(value_columns(parts), column) == 0)
        throw Conflict("The assignment no longer has this part.");
    const std::string value = cell_value(typed, column, parts);
    for (const StudentGrade* student : chosen_) {
        const std::string now = marks_.sheet().value_for(member_of(*student), column);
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
        if (value.empty() && marks_.sheet().cell(student->student, column).empty())
            throw Conflict("This comes from the team's row in the marks file. Clear it there.");
        std::erase(notes_while_marking(*student).blank_but_for_items, column);
        std::erase_if(notes_while_marking(*student).starts,
                      [&](const StartingMark& start) { return start.column == column; });
        put(*student, column, value);
    }
    change_.what = fmt::format("Set {} to {}", column, in_brief(value));
}

void ChangeDraft::fill_blanks() {
    for (const StudentGrade* student : chosen_) {
        for (const ManualPart& part : marks_.settings().parts) {
            std::erase(notes_of(*student).blank_but_for_items, part.id);
            if (!marks_.sheet().value_for(member_of(*student), part.id).empty()) continue;
            const Points points = item_points(notes_while_marking(*student), part.id);
            move_mark(*student, part.id, points, points);
        }
    }
    change_.what = "Give the blank parts full marks";
}

void ChangeDraft::apply_item(int id, const std::optional<CodeLine>& line) {
    const RubricItem& applied = item(id);
    for (const StudentGrade* student : chosen_) {
        StudentNotes& notes = notes_while_marking(*student);
        const auto known = std::ranges::find(notes.notes, id, &Note::item);
        if (known != notes.notes.end()) {
            if (line) known->line = line;
            continue;
        }
        if (marks_.sheet().value_for(member_of(*student), applied.column).empty() &&
            std::ranges::count(notes.blank_but_for_items, applied.column) == 0)
            notes.blank_but_for_items.push_back(applied.column);
        const Points from = item_points(notes, applied.column);
        move_mark(*student, applied.column, from, from + applied.points);
        notes.notes.push_back({.item = id, .line = line});
    }
    change_.what = "Apply " + in_brief(applied.text);
}

// A wrong key that is pressed again must not leave full marks behind.
void ChangeDraft::blank_if_untouched(const StudentGrade& student, const std::string& column) {
    StudentNotes& notes = notes_of(student);
    const bool has_items = std::ranges::any_of(notes.notes, [&](const Note& note) {
        const auto found = marks_.log().items().find(note.item);
        return found != marks_.log().items().end() && found->second.column == column;
    });
    if (has_items || std::ranges::count(notes.starts, column, &StartingMark::column) > 0 ||
        std::erase(notes.blank_but_for_items, column) == 0)
        return;
    std::erase_if(change_.cells,
                  [&](const CellChange& cell) { return cell.student == student.student; });
    put(student, column, "");
}

void ChangeDraft::remove_item(int id) {
    const RubricItem& removed = item(id);
    for (const StudentGrade* student : chosen_) {
        if (!has_item(notes_of(*student), id)) continue;
        StudentNotes& notes = notes_of(*student);
        const Points from = item_points(notes, removed.column);
        move_mark(*student, removed.column, from, from - removed.points);
        std::erase_if(notes.notes, [&](const Note& note) { return note.item == id; });
        blank_if_untouched(*student, removed.column);
    }
    change_.what = "Take off " + in_brief(removed.text);
}

void ChangeDraft::set_comment(const CodeLine& line, const std::string& seen,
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
    change_.what = fmt::format("{} line {}", text.empty() ? "Remove the comment on" : "Comment on",
                               line.number);
}

void ChangeDraft::confirm_work() {
    for (const StudentGrade* student : chosen_)
        notes_of(*student).marked_work = work_to_mark(*student);
    change_.what = "Confirm the marks for the new files";
}

void ChangeDraft::settle_replaced(bool restores_saved) {
    if (chosen_.empty()) {
        for (const StudentGrade& student : student_grades_) chosen_.push_back(&student);
    }
    for (const StudentGrade* student : chosen_) {
        for (const ReplacedCell& cell : marks_.replaced_cells(student->student)) {
            const std::string kept = cell_value(restores_saved ? cell.saved : cell.in_file,
                                                cell.column, marks_.settings().parts);
            change_.cells.push_back(
                {cell.student, cell.column, restores_saved ? cell.in_file : cell.saved, kept});
        }
    }
    change_.what = restores_saved ? "Restore what the page saved" : "Keep what the marks file has";
}

int ChangeDraft::change_item(const std::optional<RubricItem>& seen,
                             std::optional<RubricItem> wanted) {
    if (seen && item(seen->id) != *seen)
        throw Conflict("Another tab has changed this rubric item.");
    if (!seen && !wanted) throw InputError({}, "there is no rubric item to change");
    // A change's number is never used twice, so neither is an item's.
    const int id = seen ? seen->id : marks_.log().last_number() + 1;
    if (wanted) {
        wanted->id = id;
        wanted->text = join(split_words(cell_value(wanted->text, comment_column, {})), " ");
        if (seen) wanted->column = seen->column;
        if (wanted->text.empty() || display_width(wanted->text) > longest_item)
            throw InputError(
                {}, fmt::format("a rubric item needs a text of 1 to {} letters", longest_item));
        if (wanted->column == comment_column ||
            std::ranges::count(value_columns(marks_.settings().parts), wanted->column) == 0)
            throw InputError({}, "a rubric item belongs to a manual part, or to `adjust`");
    }
    if (seen == wanted) return id;
    const Points shift = (wanted ? wanted->points : Points{}) - (seen ? seen->points : Points{});
    for (const auto& [key, notes] : marks_.log().notes()) {
        const StudentGrade* student = find_student(key);
        if (student == nullptr || !seen || !has_item(notes, id)) continue;
        const Points from = item_points(notes, seen->column);
        require_settled(*student, seen->column);
        // A mark that was cleared stays blank until somebody gives it.
        if (!marks_.sheet().value_for(member_of(*student), seen->column).empty())
            move_mark(*student, seen->column, from, from + shift);
        if (!wanted)
            std::erase_if(notes_of(*student).notes,
                          [&](const Note& note) { return note.item == id; });
    }
    change_.items.push_back({id, seen, wanted});
    change_.what = fmt::format("{} the rubric item {}",
                               !seen    ? "Add"
                               : wanted ? "Change"
                                        : "Delete",
                               in_brief(wanted ? wanted->text : seen->text));
    return id;
}

// A regrade may have dropped the student or the part.
bool ChangeDraft::is_in_class(const CellChange& cell) const {
    return find_student(cell.student) != nullptr &&
           std::ranges::count(value_columns(marks_.settings().parts), cell.column) > 0;
}

bool ChangeDraft::can_take_back(const MarkingChange& change) const {
    const MarkingLog& log = marks_.log();
    const auto is_in_the_way = [&](const MarkingChange& other) {
        return other.number > change.number && is_built_on(other, change);
    };
    const auto cell_stands = [&](const CellChange& cell) {
        const std::string now = marks_.sheet().cell(cell.student, cell.column);
        return now == cell.after || now == cell.before || !is_in_class(cell);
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

void ChangeDraft::take_back(const MarkingChange& change) {
    for (const CellChange& cell : change.cells) {
        if (!is_in_class(cell)) continue;
        change_.cells.push_back({cell.student, cell.column, cell.after,
                                 cell_value(cell.before, cell.column, marks_.settings().parts)});
    }
    for (const NotesChange& notes : change.notes) notes_[notes.student] = notes.before;
    for (const ItemChange& item : change.items)
        change_.items.push_back({item.id, item.after, item.before});
}

// Those who had it get it again, and it moves their marks from where they are now.
void ChangeDraft::restore_item(const MarkingChange& deletion) {
    const RubricItem& item = *deletion.items[0].before;
    for (const NotesChange& then : deletion.notes) {
        const StudentGrade* student = find_student(then.student);
        const auto note = std::ranges::find(then.before.notes, item.id, &Note::item);
        if (student == nullptr || note == then.before.notes.end()) continue;
        const Points from = item_points(notes_of(*student), item.column);
        if (!marks_.sheet().value_for(member_of(*student), item.column).empty())
            move_mark(*student, item.column, from, from + item.points);
        notes_of(*student).notes.push_back(*note);
    }
    change_.items.push_back({item.id, {}, item});
}

void ChangeDraft::undo(int number) {
    const std::vector<MarkingChange>& changes = marks_.log().changes();
    const auto undone = std::ranges::find(changes, number, &MarkingChange::number);
    if (undone == changes.end()) throw Conflict("This change has already been undone.");
    if (can_take_back(*undone)) {
        take_back(*undone);
    } else if (is_deletion(*undone)) {
        restore_item(*undone);
    } else {
        throw Conflict("This cannot be undone, since a later change or a spreadsheet built on it.");
    }
    change_.what = "Undo: " + undone->what;
    change_.student = undone->student;
    change_.undoes = number;
}

void ChangeDraft::redo(int number) {
    const std::map<int, UndoneChange>& undone = marks_.log().undone();
    if (!undone.contains(number)) throw Conflict("This change has already been redone.");
    const MarkingChange& redone = undone.at(number).change;
    const bool has_lost_its_ground = std::ranges::any_of(undone, [&](const auto& other) {
        return other.first < number && other.second.undone_by > number &&
               is_built_on(redone, other.second.change);
    });
    const MarkingChange undoing = reversed(redone);
    if (has_lost_its_ground || !can_take_back(undoing))
        throw Conflict("This cannot be redone, since what it changed is no longer as it was.");
    take_back(undoing);
    change_.what = "Redo: " + redone.what;
    change_.student = redone.student;
    change_.redoes = number;
}

std::optional<MarkingChange> ChangeDraft::finish() const {
    MarkingChange change = change_;
    for (const auto& [student, after] : notes_) {
        StudentNotes before = marks_.log().notes_of(student);
        if (before != after) change.notes.push_back({student, std::move(before), after});
    }
    if (change.cells.empty() && change.items.empty() && change.notes.empty() &&
        change.undoes == 0 && change.redoes == 0)
        return std::nullopt;
    change.number = marks_.log().last_number() + 1;
    change.time =
        format_time(std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()), {});
    return change;
}

}  // namespace grader::marks
