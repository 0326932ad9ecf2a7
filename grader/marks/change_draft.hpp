// Working out one change of the marking page, without making it.
//
// A student's mark is where it starts, which is the part's maximum, plus the points of their rubric
// items, kept between 0 and the maximum. A mark that was typed becomes the start of later items.
#pragma once

#include "marks/class_marks.hpp"

namespace grader::marks {

/// Something is no longer as the page that asks for a change last saw it.
class Conflict : public std::runtime_error {
public:
    explicit Conflict(const std::string& message, std::optional<std::string> cell = {})
        : std::runtime_error(message), cell_(std::move(cell)) {}

    /// What the cell holds, if that is the conflict and the message says so.
    const std::optional<std::string>& cell() const { return cell_; }

private:
    std::optional<std::string> cell_;
};

/// Whether all that the change did was to delete a rubric item.
bool is_deletion(const MarkingChange& change);

/// Each method throws InputError for a value that is not allowed, or Conflict.
class ChangeDraft {
public:
    /// `student_grades` are the class, in student order.
    ChangeDraft(const ClassMarks& marks, const std::vector<StudentGrade>& student_grades)
        : marks_(marks), student_grades_(student_grades) {}

    /// Whose work the next methods are about: the student's alone, or their whole team's.
    /// `seen_work` is the hash_of_work on the page, if a grading has since replaced those files.
    void choose(const std::string& student, bool with_team, std::string seen_work = {});

    void set_cell(const std::string& column, const std::string& seen, const std::string& typed);
    /// Gives each blank part its maximum, less any rubric items.
    void fill_blanks();
    void apply_item(int id, const std::optional<CodeLine>& line);
    void remove_item(int id);
    /// An empty `seen` adds a comment, and an empty `typed` removes one.
    void set_comment(const CodeLine& line, const std::string& seen, const std::string& typed);
    /// Says that the marks hold for the files as they are now.
    void confirm_work();
    /// Settles the replaced cells of the chosen students or, if none was chosen, of everyone.
    void settle_replaced(bool restores_saved);

    /// Without `seen` it is a new item, and without `wanted` it goes. Returns its id.
    int change_item(const std::optional<RubricItem>& seen, std::optional<RubricItem> wanted);

    /// Refused if anything that came later would be lost, but a deleted item always comes back.
    void undo(int number);
    void redo(int number);

    /// Nullopt if nothing would change.
    std::optional<MarkingChange> finish() const;

private:
    const StudentGrade* find_student(const std::string& key) const;
    const RubricItem& item(int id) const;
    StudentNotes& notes_of(const StudentGrade& student);
    StudentNotes& notes_while_marking(const StudentGrade& student);
    void put(const StudentGrade& student, const std::string& column, const std::string& value);
    Points item_points(const StudentNotes& notes, const std::string& column) const;
    void require_settled(const StudentGrade& student, const std::string& column) const;
    void blank_if_untouched(const StudentGrade& student, const std::string& column);
    void move_mark(const StudentGrade& student, const std::string& column, Points from, Points to);
    bool is_in_class(const CellChange& cell) const;
    bool can_take_back(const MarkingChange& change) const;
    void take_back(const MarkingChange& change);
    void restore_item(const MarkingChange& deletion);

    const ClassMarks& marks_;
    const std::vector<StudentGrade>& student_grades_;
    std::vector<const StudentGrade*> chosen_;  // The one on the page first.
    std::string seen_work_;
    std::map<std::string, StudentNotes> notes_;
    MarkingChange change_;
};

}  // namespace grader::marks
