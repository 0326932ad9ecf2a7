#include "course/marks/change_draft.hpp"

namespace grader::marks {

std::string ChangeDraft::value_of(const StudentGrade& student, const std::string& column) const {
    return marks.sheet().value_for(member_of(student), column);
}

StudentNotes& ChangeDraft::notes_of(const std::string& student) {
    return notes_.try_emplace(student, marks.log().notes_of(student)).first->second;
}

void ChangeDraft::put(const StudentGrade& student, const std::string& column,
                      const std::string& value) {
    const std::string before = marks.sheet().cell(student.student, column);
    if (before != value) change.cells.push_back({student.student, column, before, value});
}

std::optional<MarkingChange> ChangeDraft::finish() const {
    MarkingChange whole = change;
    for (const auto& [student, after] : notes_) {
        StudentNotes before = marks.log().notes_of(student);
        if (before != after) whole.notes.push_back({student, std::move(before), after});
    }
    if (whole.cells.empty() && whole.items.empty() && whole.notes.empty() && whole.undoes == 0 &&
        whole.redoes == 0)
        return std::nullopt;
    return whole;
}

}  // namespace grader::marks
