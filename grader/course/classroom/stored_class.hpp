// Reading a complete grading back from its ledger.
#pragma once

#include "course/ledger/records.hpp"
#include "course/marks/class_marks.hpp"
#include "render/feedback.hpp"

namespace grader::classroom {

/// The last complete grading in a folder, with the marks that have come since.
struct StoredClass {
    fs::path root;
    std::shared_ptr<ledger::Ledger> ledger;
    /// The entry that completed it, without its body. Its id is 0 if there has been no grading.
    /// Results that came later are of a grading that is under way, or was cut short.
    ledger::Entry completion;
    ledger::Setup setup;
    ClassSummary summary;
    /// From follow_marks: what moved or was brought back, ready to print. Often empty.
    std::string news;
    /// From follow_marks. Only what the marking page did not save makes it another file.
    fs::path copy_of_marks;

    ledger::Entries entries_of(const std::string& student) const {
        return ledger->read(student, completion.id);
    }
};

/// Whether there is a ledger in `root`, once the folder has been upgraded. Throws InputError if
/// it is of a newer format.
bool has_ledger(const fs::path& root);

/// Of a class or a shard. Starts a ledger if there is none.
StoredClass read_ledger(const fs::path& root);

/// Throws InputError unless the folder holds the results of a whole class.
StoredClass read_class(const fs::path& root);

/// The grading in `root` keeps its marks there, unless the assignment names a file.
marks::MarksSettings marks_settings(const ledger::Setup& setup, const fs::path& root);

/// The gradebook as it was exported. The setup must have one.
std::string stored_export(const StoredClass& graded);
lms::Gradebook open_export(const StoredClass& graded);

/// Fills it in with what the ledger says that upload.csv has held, and adds what it is to hold now.
lms::FilledGradebook fill_gradebook(ledger::Ledger& ledger, const lms::Gradebook& gradebook,
                                    const std::vector<StudentGrade>& student_grades);

/// Throws InputError if the entries lack one of the student's results.
std::vector<render::ShownWork> shown_work(const ledger::Entries& entries,
                                          const StudentGrade& student_grade);

}  // namespace grader::classroom
