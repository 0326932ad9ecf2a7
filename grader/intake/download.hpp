// A class's submissions, in whatever form they came.
#pragma once

#include <filesystem>
#include <memory>

#include "model/assignment.hpp"
#include "model/submission.hpp"

namespace grader::intake {

struct HandIn {
    std::string student;
    std::string name;
    Timing timing;  // Of the attempt that counts.
};

/// One student's files, matched to the exercises.
struct Delivery {
    std::vector<Submission> submissions;  // One for each exercise, in order.
    std::vector<std::string> attention;   // As in Standing.
    std::vector<std::string> notes;
};

class Download {
public:
    /// A folder or an archive. `skipped` are our own files, should they lie among the
    /// submissions. Throws InputError only if nobody can be graded. The `exercises` help to tell a
    /// class of one student from a folder that wraps a class.
    Download(const std::filesystem::path& path, const std::vector<std::filesystem::path>& skipped,
             const std::vector<AssignedExercise>& exercises = {});
    Download(const Download&) = delete;
    Download& operator=(const Download&) = delete;
    ~Download();

    /// Such as "a Canvas download".
    const std::string& description() const;
    /// In student order, each student once.
    const std::vector<HandIn>& hand_ins() const;
    /// What belongs to no student, and how to settle it.
    const std::vector<std::string>& attention() const;

    /// Reads one hand-in; safe to call from many threads. Whatever is wrong with the student's
    /// files becomes an obstacle of their submissions.
    Delivery read(std::size_t index, const std::vector<AssignedExercise>& exercises) const;

private:
    struct Contents;
    std::unique_ptr<Contents> contents_;
};

/// The same for one student's own file or folder.
Delivery read_own_work(const std::filesystem::path& path,
                       const std::vector<AssignedExercise>& exercises);

}  // namespace grader::intake
