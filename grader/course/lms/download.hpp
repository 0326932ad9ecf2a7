// A class's submissions, in whatever form they came.
#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <memory>

#include "course/intake/matching.hpp"
#include "course/lms/roster.hpp"
#include "model/assignment.hpp"
#include "model/student_work.hpp"
#include "model/submission.hpp"

namespace grader::lms {

struct HandedAttempt {
    Timing timing;
    /// Who of a team uploaded it under their own name. Empty if it came under the team's name, or
    /// there is no team.
    std::vector<std::string> uploaders;

    bool is_by(const std::string& student) const {
        return uploaders.empty() || std::ranges::count(uploaders, student) > 0;
    }
};

struct HandIn {
    std::string student;
    std::string name;
    std::string team;                     // Empty unless others have the same work.
    std::vector<HandedAttempt> attempts;  // Oldest first, and at least one.
    std::vector<ReturnAddress> addresses;
};

/// The names that --layout takes.
std::vector<std::string> layout_names();

/// What helps to tell whose the files are.
struct DownloadSettings {
    std::string layout;  // Empty for it to be recognised.
    Roster roster;
    std::vector<Team> teams;
    std::string encoding;  // Of names and text that are not UTF-8; empty for a guess.
    /// Whether a header that lies loose in a plain folder is a student's work. Download sets it.
    std::function<bool(const std::string&)> is_work = [](const std::string&) { return false; };
};

class Download {
public:
    /// A folder or an archive. `skipped` are our own files, should they lie among the
    /// submissions. Throws InputError if nobody can be graded, or if the names can be read two
    /// ways. The `exercises` help to tell a class of one student from a folder that wraps a class.
    Download(const std::filesystem::path& path, const std::vector<std::filesystem::path>& skipped,
             const std::vector<AssignedExercise>& exercises = {},
             const DownloadSettings& given = {});
    Download(const Download&) = delete;
    Download& operator=(const Download&) = delete;
    ~Download();

    /// The folder or archive, without links.
    const std::filesystem::path& path() const;
    /// Such as "a Canvas download".
    const std::string& description() const;
    /// One of layout_names().
    const std::string& layout() const;
    /// In student order, each student once.
    const std::vector<HandIn>& hand_ins() const { return hand_ins_; }
    /// What belongs to no student, and how to settle it.
    const std::vector<std::string>& attention() const;

    /// Reads one attempt of a hand-in, by default the latest; safe to call from many threads.
    /// What it lacks of the assignment comes from the attempts before it.
    /// Whatever is wrong with the student's files becomes an obstacle of their submissions.
    intake::MatchedFiles read(std::size_t index, const std::vector<AssignedExercise>& exercises,
                              std::optional<std::size_t> attempt = {}) const;

    /// Of the sizes of an attempt's files, code or not, which are the same however it was packed.
    std::string hash_of_sizes(std::size_t index, std::size_t attempt) const;

    /// The files and folders on the disk that hold a hand-in's attempts.
    std::vector<std::filesystem::path> paths_of(std::size_t index) const;

private:
    struct Contents;
    std::unique_ptr<Contents> contents_;
    std::vector<HandIn> hand_ins_;
};

/// The same for one student's own file or folder.
intake::MatchedFiles read_own_work(const std::filesystem::path& path,
                                   const std::vector<AssignedExercise>& exercises,
                                   const std::string& encoding = {});

}  // namespace grader::lms
