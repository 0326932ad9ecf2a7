#include "course/marks/rubric.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace grader::marks {
namespace {

constexpr std::size_t longest_item = 300;

// The rubric would otherwise take a spreadsheet's old value for a mark that somebody typed.
void require_settled(const ChangeDraft& draft, const StudentGrade& student,
                     const std::string& column) {
    if (std::ranges::count(draft.marks.replaced_cells(student.student), column,
                           &CellChange::column) == 0)
        return;
    throw Conflict(
        "This would move a mark that a spreadsheet has replaced. First restore it, or keep the "
        "file's.");
}

}  // namespace

const RubricItem& item_of(const MarkingLog& log, int id) {
    const auto found = log.items().find(id);
    if (found == log.items().end()) throw Conflict("This rubric item has been deleted.");
    return found->second;
}

bool has_item(const StudentNotes& notes, int id) {
    return std::ranges::count(notes.notes, id, &Note::item) > 0;
}

std::optional<Points> item_points(const MarkingLog& log, const StudentNotes& notes,
                                  const std::string& column) {
    std::optional<Points> sum;
    for (const Note& note : notes.notes) {
        const auto found = log.items().find(note.item);
        if (found != log.items().end() && found->second.column == column)
            sum = sum.value_or(Points{}) + found->second.points;
    }
    return sum;
}

void move_mark(ChangeDraft& draft, const StudentGrade& student, const std::string& column,
               Points shift) {
    const std::vector<ManualPart>& parts = draft.marks.settings().parts;
    const auto part = std::ranges::find(parts, column, &ManualPart::id);
    if (part == parts.end() && column != adjust_column) return;  // The assignment dropped it.
    require_settled(draft, student, column);
    const Points usual_start = part == parts.end() ? Points{} : part->max_score;
    const auto bounded = [&](Points mark) {
        return part == parts.end() ? mark : std::clamp(mark, Points{}, part->max_score);
    };
    StudentNotes& notes = draft.notes_of(student.student);
    const Points from = item_points(draft.marks.log(), notes, column).value_or(Points{});
    std::vector<StartingMark>& starts = notes.starts;
    const auto known = std::ranges::find(starts, column, &StartingMark::column);
    const std::optional<Points> mark = parse_mark(draft.value_of(student, column));
    Points start = known == starts.end() || !mark ? usual_start : known->points;
    if (mark && bounded(start + from) != *mark) start = *mark - from;
    if (known != starts.end()) starts.erase(known);
    if (start != usual_start) starts.push_back({column, start});
    draft.put(student, column, cell_value(to_string(bounded(start + from + shift)), column, parts));
}

int change_item(ChangeDraft& draft, const std::optional<RubricItem>& seen,
                std::optional<RubricItem> wanted) {
    if (seen && item_of(draft.marks.log(), seen->id) != *seen)
        throw Conflict("Another tab has changed this rubric item.");
    if (!seen && !wanted) throw InputError({}, "there is no rubric item to change");
    // A change's number is never used twice, so neither is an item's.
    const int id = seen ? seen->id : draft.marks.log().last_number() + 1;
    if (wanted) {
        wanted->id = id;
        wanted->text = join(split_words(cell_value(wanted->text, comment_column, {})), " ");
        if (seen) wanted->column = seen->column;
        if (wanted->text.empty() || display_width(wanted->text) > longest_item)
            throw InputError(
                {}, fmt::format("a rubric item needs a text of 1 to {} letters", longest_item));
        if (wanted->column == comment_column ||
            std::ranges::count(value_columns(draft.marks.settings().parts), wanted->column) == 0)
            throw InputError({}, "a rubric item belongs to a manual part, or to `adjust`");
    }
    if (seen == wanted) return id;
    const Points shift = (wanted ? wanted->points : Points{}) - (seen ? seen->points : Points{});
    for (const auto& [key, notes] : draft.marks.log().notes()) {
        const StudentGrade* student = grade_of(key, draft.students);
        if (!seen || !has_item(notes, id) || (wanted && shift == Points{})) continue;
        if (student == nullptr) {
            throw Conflict(
                "Somebody who is not in this grading has this item, and their mark could not "
                "follow. First settle what is under “Without an owner”.");
        }
        require_settled(draft, *student, seen->column);
        // A mark that was cleared stays blank until somebody gives it.
        if (!draft.value_of(*student, seen->column).empty())
            move_mark(draft, *student, seen->column, shift);
        if (!wanted)
            std::erase_if(draft.notes_of(student->student).notes,
                          [&](const Note& note) { return note.item == id; });
    }
    draft.change.items.push_back({id, seen, wanted});
    draft.change.what = fmt::format("{} the rubric item {}",
                                    !seen    ? "Add"
                                    : wanted ? "Change"
                                             : "Delete",
                                    in_brief(wanted ? wanted->text : seen->text));
    return id;
}

bool is_deletion(const MarkingChange& change) {
    return change.items.size() == 1 && change.items[0].before && !change.items[0].after;
}

void restore_item(ChangeDraft& draft, const MarkingChange& deletion) {
    const RubricItem& item = *deletion.items[0].before;
    for (const NotesChange& then : deletion.notes) {
        std::string key = then.student;
        for (const auto& [number, later] : draft.marks.log().changes()) {
            if (number > deletion.number && later.undone_by == 0 && later.former_key == key)
                key = later.student;
        }
        const StudentGrade* student = grade_of(key, draft.students);
        const auto note = std::ranges::find(then.before.notes, item.id, &Note::item);
        if (student == nullptr || note == then.before.notes.end()) continue;
        if (!draft.value_of(*student, item.column).empty())
            move_mark(draft, *student, item.column, item.points);
        draft.notes_of(student->student).notes.push_back(*note);
    }
    draft.change.items.push_back({item.id, {}, item});
}

}  // namespace grader::marks
