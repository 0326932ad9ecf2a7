// The record of all that was done on the marking page, one change to a line of JSON.
//
// The marks file holds the points. This holds what a spreadsheet cannot: the rubric, the comments
// on lines, and what each change replaced, so that it can be undone. Lines are only ever added.
#pragma once

#include <map>

#include "base/files.hpp"
#include "model/marks.hpp"

namespace grader::marks {

struct RubricItem {
    int id = 0;          // From 1.
    std::string column;  // A manual part's id, or `adjust`.
    std::string text;
    Points points;

    bool operator==(const RubricItem&) const = default;
};

/// A rubric item that a student has, or a comment.
struct Note {
    int item = 0;      // 0 for a comment.
    std::string text;  // Of a comment.
    std::optional<CodeLine> line;

    bool operator==(const Note&) const = default;
};

/// The mark that the rubric's points are added to, where it is not the part's maximum.
struct StartingMark {
    std::string column;
    Points points;

    bool operator==(const StartingMark&) const = default;
};

struct StudentNotes {
    std::string marked_work;  // As in Marks.
    std::vector<Note> notes;
    std::vector<StartingMark> starts;
    std::vector<std::string> blank_but_for_items;  // Columns that only the rubric has filled.

    bool operator==(const StudentNotes&) const = default;
};

struct CellChange {
    std::string student;
    std::string column;
    std::string before;
    std::string after;
};

struct ItemChange {
    int id = 0;
    std::optional<RubricItem> before;
    std::optional<RubricItem> after;
};

struct NotesChange {
    std::string student;
    StudentNotes before;
    StudentNotes after;
};

struct MarkingChange {
    int number = 0;  // From 1.
    std::string time;
    std::string what;        // For a person; it names nobody.
    std::string student;     // Empty if it is about the class.
    std::string former_key;  // Of `student`, if they take over its notes.
    int undoes = 0;
    int redoes = 0;
    std::vector<CellChange> cells;
    std::vector<ItemChange> items;
    std::vector<NotesChange> notes;
};

struct UndoneChange {
    MarkingChange change;
    int undone_by = 0;
};

/// marks.csv has its log in marks.review.jsonl.
fs::path log_beside(const fs::path& marks_file);

/// What the changes add up to.
class MarkingLog {
public:
    MarkingLog() = default;
    /// A last line that a kill cut short is left out. Throws InputError for any other damage.
    MarkingLog(std::string_view text, const std::string& file);

    void add(MarkingChange change);

    const std::map<int, RubricItem>& items() const { return items_; }
    const std::map<std::string, StudentNotes>& notes() const { return notes_; }
    StudentNotes notes_of(const std::string& student) const;
    /// The last change of each of the student's cells.
    std::vector<CellChange> saved_cells(const std::string& student) const;
    /// Those that stand, oldest first. An undo or a redo is none: it takes a change out of these,
    /// or puts it back.
    const std::vector<MarkingChange>& changes() const { return changes_; }
    const std::map<int, UndoneChange>& undone() const { return undone_; }
    /// Of every item that there ever was, oldest first.
    const std::vector<int>& item_ids() const { return item_ids_; }
    int last_number() const { return last_number_; }
    /// Of the text that was read, without a line that was cut short.
    std::size_t sound_length() const { return sound_length_; }

private:
    std::map<int, RubricItem> items_;
    std::map<std::string, StudentNotes> notes_;
    std::map<std::string, std::map<std::string, CellChange>> saved_;
    std::vector<MarkingChange> changes_;
    std::map<int, UndoneChange> undone_;
    std::vector<int> item_ids_;
    int last_number_ = 0;
    std::size_t sound_length_ = 0;
};

/// With its line end.
std::string log_line(const MarkingChange& change);

}  // namespace grader::marks
