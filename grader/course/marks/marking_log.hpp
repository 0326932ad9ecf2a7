// The record of all that was done on the marking page, one change to a line of JSON.
//
// The marks file holds the points. This holds what a spreadsheet cannot: the rubric, the comments
// on lines, and what each change replaced, so that it can be undone. Each line is a ledger's entry.
#pragma once

#include <map>
#include <set>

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
    int undone_by = 0;  // Not stored: the log knows it from that change.
};

/// marks.csv has its log in marks.review.jsonl.
fs::path log_beside(const fs::path& marks_file);

/// What the changes add up to.
class MarkingLog {
public:
    MarkingLog() = default;
    /// Throws InputError for a damaged line, unless whole_lines leaves it out.
    MarkingLog(std::string_view text, const std::string& file);

    void add(MarkingChange change);

    const std::map<int, RubricItem>& items() const { return items_; }
    const std::map<std::string, StudentNotes>& notes() const { return notes_; }
    StudentNotes notes_of(const std::string& student) const;
    /// Every change of a cell, oldest first.
    const std::vector<CellChange>& cells() const { return cells_; }
    /// The last change of each of the student's cells.
    std::vector<CellChange> saved_cells(const std::string& student) const;
    /// By number. An undo or a redo is not among them: it sets a change's `undone_by`, or clears
    /// it.
    const std::map<int, MarkingChange>& changes() const { return changes_; }
    /// Of every item that there ever was.
    const std::set<int>& item_ids() const { return item_ids_; }
    int last_number() const { return last_number_; }

private:
    std::map<int, RubricItem> items_;
    std::map<std::string, StudentNotes> notes_;
    std::vector<CellChange> cells_;
    std::map<std::string, std::map<std::string, std::size_t>> latest_cells_;  // In cells_.
    std::map<int, MarkingChange> changes_;
    std::set<int> item_ids_;
    int last_number_ = 0;
};

/// Without its line end.
std::string log_line(const MarkingChange& change);

/// Each with its line end, and without blank ones or a last one that a kill cut short.
std::string whole_lines(std::string_view log);

}  // namespace grader::marks
