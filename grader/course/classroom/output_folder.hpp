// The folder that `grade` writes: its ledger, and the files that are rendered from that.
//
// A grading is complete once the ledger has its grades, which come in one transaction, and only
// summary.json is written after that. Each file that it replaces has by then been saved under
// history/<the previous grading's number>. Every step can be repeated, so after a kill the same
// command finishes the work.
#pragma once

#include "course/classroom/stored_class.hpp"
#include "store/own_files.hpp"

namespace grader::classroom {

constexpr const char* summary_file = "summary.json";
constexpr const char* grades_file = "grades.csv";
constexpr const char* gradebook_file = "gradebook.csv";
constexpr const char* upload_file = "upload.csv";
constexpr const char* index_file = "index.html";
constexpr const char* own_files_record = ".grader-files.json";

enum class Extent { whole_class, shard };

/// A folder that is being graded into, and that no other grader can write meanwhile.
class OutputFolder {
public:
    /// Throws InputError if another grader is writing there, or if it holds someone else's files
    /// or a grading of the other extent.
    explicit OutputFolder(const fs::path& root, Extent extent = Extent::whole_class);

    const fs::path& root() const { return previous_.root; }
    Extent extent() const { return extent_; }
    ledger::Ledger& ledger() const { return *previous_.ledger; }

    bool has_previous() const { return previous_.summary.run > 0; }
    const StoredClass& previous_class() const { return previous_; }
    const ClassSummary& previous_summary() const { return previous_.summary; }
    /// The student's grade in the last complete grading, if that was of the same work.
    const StudentGrade* previous(const StudentGrade& now) const;
    /// How these grades differ from that grading's.
    std::vector<Change> changes_in(const std::vector<StudentGrade>& student_grades) const;

    /// Writes every file and completes the grading. Returns what summary.json now holds.
    std::string commit(ClassSummary summary, ledger::Setup setup,
                       const std::optional<lms::FilledGradebook>& gradebook) const;

private:
    fs::path history() const;
    void save_to_history(const fs::path& relative) const;
    std::vector<const StudentGrade*> absent_from(
        const std::vector<StudentGrade>& student_grades) const;
    void write_results(const ledger::Entries& entries) const;
    void retire(store::OwnFiles& own, const StudentGrade& student_grade) const;

    Extent extent_;
    Descriptor lock_;
    Descriptor marking_lock_;
    StoredClass previous_;
};

/// The student's among `student_grades`, which are in student order, if it is of the same work.
const StudentGrade* earlier_grade(const std::vector<StudentGrade>& student_grades,
                                  const StudentGrade& now);

/// What a killed grader was in the middle of writing there.
void remove_drafts(const fs::path& folder);

/// Within an output folder.
fs::path result_path(const std::string& student, const std::string& exercise);
fs::path feedback_path(const std::string& student);

/// Where the next grading saves what it replaces of grading number `run`.
fs::path history_path(const fs::path& root, int run);

/// Keeps graders waiting for as long as it is held. Nullopt while one is at work.
std::optional<Descriptor> lock_for_marking(const fs::path& root);

void write_feedback(store::OwnFiles& own, const ledger::Entries& entries, const Assignment& terms,
                    const StudentGrade& student_grade);

/// Adds the summary to the ledger, with the grades and the marks that are not as `before`.
void record_grades(ledger::Ledger& ledger, const ClassSummary& summary,
                   const std::vector<StudentGrade>& before);

/// Writes the files about the whole class, and commits the ledger just before summary.json.
/// Returns what that holds.
std::string write_class_files(store::OwnFiles& own, ledger::Ledger& ledger,
                              const ClassSummary& summary,
                              const std::optional<lms::FilledGradebook>& gradebook);

}  // namespace grader::classroom
