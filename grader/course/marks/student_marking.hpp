// What a marker does to one student's work, and so to the teammates who share it.
#pragma once

#include <span>

#include "course/marks/change_draft.hpp"

namespace grader::marks {

/// Teammates may have been graded on different uploads, and a mark is for one of them.
bool share_work(const StudentGrade& one, const StudentGrade& other);

class StudentMarking {
public:
    /// `student` is one of the draft's. `seen_work` is the hash_of_work on the page, if a grading
    /// has since replaced those files.
    StudentMarking(ChangeDraft& draft, const StudentGrade& student, bool with_team,
                   std::string seen_work = {});

    void set_cell(const std::string& column, const std::string& seen, const std::string& typed);
    /// Gives each blank part its maximum, less any rubric items.
    void fill_blanks();
    void apply_item(int id, const std::optional<CodeLine>& line);
    void remove_item(int id);
    /// An empty `seen` adds a comment, and an empty `typed` removes one.
    void set_comment(const CodeLine& line, const std::string& seen, const std::string& typed);
    /// Says that the marks hold for the files as they are now.
    void confirm_work();

private:
    StudentNotes& notes_while_marking(const StudentGrade& student);
    void blank_if_untouched(const StudentGrade& student, const std::string& column);

    ChangeDraft& draft_;
    std::vector<const StudentGrade*> chosen_;  // The one on the page first.
    std::string seen_work_;
};

/// Takes the page's value or the file's for each of these students' replaced cells.
void settle_replaced(ChangeDraft& draft, std::span<const StudentGrade> students,
                     bool restores_saved);

}  // namespace grader::marks
