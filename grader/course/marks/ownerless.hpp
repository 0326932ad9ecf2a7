// Rubric items and comments on lines whose student, part or exercise is not in the grading.
//
// The log knows each of the three by its name, so a new name would leave them out of the feedback.
#pragma once

#include "base/names.hpp"
#include "course/marks/change_draft.hpp"

namespace grader::marks {

enum class OwnerKind { student, part, exercise };

inline EnumNames enum_names(OwnerKind) {
    return {"student", "part", "exercise"};
}

/// A key or an id that the log has, and the grading has not.
struct LostOwner {
    OwnerKind kind = OwnerKind::student;
    std::string name;

    auto operator<=>(const LostOwner&) const = default;
};

/// The texts of the items and the comments that each has left.
std::map<LostOwner, std::set<std::string>> ownerless(const ClassMarks& marks,
                                                     const std::vector<StudentGrade>& students);

/// For "Needs attention": one line for each kind of owner that is lost.
std::vector<std::string> ownerless_attention(const ClassMarks& marks,
                                             const std::vector<StudentGrade>& students);

/// Gives them to `heir`, which is of the same kind, or discards them if that is empty. No mark
/// moves, since the marks come with their row or their column in the marks file.
void hand_over(ChangeDraft& draft, const LostOwner& lost, const std::string& heir);

/// The changes that hand over what each lost key has to the student who surely had it, as when a
/// gradebook is first given. The instructor corrects the marks file, but cannot be asked to correct
/// the log. Both gradings are in student order.
std::vector<MarkingChange> follow_new_keys(const ClassMarks& marks,
                                           const std::vector<StudentGrade>& before,
                                           const std::vector<StudentGrade>& now);

}  // namespace grader::marks
