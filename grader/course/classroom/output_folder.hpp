// The folder that `grade` writes.
//
// summary.json is written last, and so marks a grading as complete. Until then it is the previous
// grading's, and each file that is replaced has been saved under history/<that grading's number>.
// Every step can be repeated, so after a kill the same command finishes the work.
#pragma once

#include "course/lms/gradebook/gradebook.hpp"
#include "engine/pipeline/stored_results.hpp"
#include "model/student_work.hpp"
#include "store/own_files.hpp"
#include "store/setup_json.hpp"
#include "store/summary_json.hpp"

namespace grader::classroom {

constexpr const char* summary_file = "summary.json";
constexpr const char* gradebook_file = "gradebook.csv";
constexpr const char* own_files_record = ".grader-files.json";
constexpr const char* shard_file = "shard.json";  // Only in a shard; see cluster/shards.hpp.

using store::setup_file;
constexpr const char* export_file = "marking/gradebook-export.csv";  // Before it was filled in.

enum class Extent { whole_class, shard };

class OutputFolder final : public pipeline::ResultStore {
public:
    /// Throws InputError if another grader is writing there, or if it holds someone else's files
    /// or a grading of the other extent.
    explicit OutputFolder(fs::path root, Extent extent = Extent::whole_class);

    const fs::path& root() const { return root_; }
    /// Those that are for people to open.
    store::OwnFiles& files() const { return *files_; }

    bool has_previous() const { return previous_.run > 0; }
    const ClassSummary& previous_summary() const { return previous_.summary; }
    /// The student's grade in the last complete grading, if that was of the same work.
    const StudentGrade* previous(const StudentGrade& now) const;
    /// The grades of the grading before that one, in student order, if the history has them.
    std::vector<StudentGrade> grades_before_previous() const;
    /// How these grades differ from that grading's.
    std::vector<Change> changes_in(const std::vector<StudentGrade>& student_grades) const;

    // These four are safe to call from many threads, for different students.
    std::optional<Result> stored_result(const std::string& student,
                                        const std::string& exercise) const override;
    void put_result(const Result& result) const override;
    void put_feedback(const std::string& student, std::string_view page) const;
    void put_work(const std::string& student, std::string_view json) const;

    /// Comes just before `commit`. Without a setup, the folder cannot be marked.
    void put_setup(const std::optional<store::GradingSetup>& setup,
                   std::string_view exported_gradebook = {}) const;

    /// Completes the grading, and returns what summary.json now holds.
    std::string commit(ClassSummary summary,
                       const std::optional<lms::FilledGradebook>& gradebook) const;

private:
    fs::path history() const;
    void save_to_history(const fs::path& relative) const;
    std::vector<const StudentGrade*> absent_from(
        const std::vector<StudentGrade>& student_grades) const;
    void retire(const StudentGrade& student_grade) const;

    fs::path root_;
    Descriptor lock_;
    Descriptor marking_lock_;
    std::unique_ptr<store::OwnFiles> files_;
    store::StoredSummary previous_;
};

/// The student's among `student_grades`, which are in student order, if it is of the same work.
const StudentGrade* earlier_grade(const std::vector<StudentGrade>& student_grades,
                                  const StudentGrade& now);

/// Within an output folder.
fs::path result_path(const std::string& student, const std::string& exercise);
fs::path feedback_path(const std::string& student);
fs::path work_path(const std::string& student);

/// Where the next grading saves what it replaces of grading number `run`.
fs::path history_path(const fs::path& root, int run);

/// Keeps graders waiting for as long as it is held. Nullopt while one is at work.
std::optional<Descriptor> lock_for_marking(const fs::path& root);

/// The files about the whole class, with summary.json last. Returns what that holds.
std::string write_class_files(store::OwnFiles& own, const store::StoredSummary& stored,
                              const std::optional<lms::FilledGradebook>& gradebook);

}  // namespace grader::classroom
