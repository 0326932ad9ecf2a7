// One change to the marks and their log, while it is worked out and before it is made.
#pragma once

#include "course/marks/class_marks.hpp"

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

/// Whatever adds to a draft throws InputError for a value that is not allowed, or Conflict.
class ChangeDraft {
public:
    ChangeDraft(const ClassMarks& class_marks, const std::vector<StudentGrade>& student_grades)
        : marks(class_marks), students(student_grades) {}

    /// As the marks file has it, without this draft.
    std::string value_of(const StudentGrade& student, const std::string& column) const;
    /// As they will be.
    StudentNotes& notes_of(const std::string& student);
    void put(const StudentGrade& student, const std::string& column, const std::string& value);

    /// Nullopt if nothing would change.
    std::optional<MarkingChange> finish() const;

    const ClassMarks& marks;
    const std::vector<StudentGrade>& students;  // In student order.
    MarkingChange change;                       // Without its notes, which `finish` adds.

private:
    std::map<std::string, StudentNotes> notes_;
};

}  // namespace grader::marks
