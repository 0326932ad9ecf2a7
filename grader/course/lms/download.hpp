// A class's submissions, in whatever form they came.
#pragma once

#include "base/files.hpp"
#include "course/lms/owners.hpp"

namespace grader::lms {

/// What helps to tell whose the files are.
struct DownloadSettings {
    std::string layout;  // Empty for it to be recognised.
    Roster roster;
    std::vector<Team> teams;
    std::string encoding;  // Of names and text that are not UTF-8; empty for a guess.
};

class Download {
public:
    /// A folder or an archive. `skipped` are our own files, should they lie among the
    /// submissions. Throws InputError if nobody can be graded, or if the names can be read two
    /// ways. The `exercises` help to tell a class of one student from a folder that wraps a class.
    Download(const fs::path& path, const std::vector<fs::path>& skipped,
             const std::vector<AssignedExercise>& exercises = {},
             const DownloadSettings& settings = {});

    /// The folder or archive, without links.
    const fs::path& path() const { return path_; }
    /// Such as "a Canvas download".
    const std::string& description() const { return description_; }
    /// One of layout_names().
    const std::string& layout() const { return lms_->layout; }
    /// In student order, each student once.
    const std::vector<HandIn>& hand_ins() const { return hand_ins_; }
    /// What belongs to no student, and how to settle it.
    const std::vector<std::string>& attention() const { return attention_; }

    /// Reads one attempt of a hand-in, by default the latest; safe to call from many threads.
    /// Whatever is wrong with the student's files becomes a problem of their submissions.
    intake::MatchedFiles read(std::size_t index, const std::vector<AssignedExercise>& exercises,
                              std::optional<std::size_t> attempt = {}) const;

    /// Of the sizes of an attempt's files, code or not, which are the same however it was packed.
    std::string hash_of_sizes(std::size_t index, std::size_t attempt) const;

    /// The files and folders on the disk that hold a hand-in's attempts.
    std::vector<fs::path> paths_of(std::size_t index) const;

private:
    fs::path path_;
    const Lms* lms_ = nullptr;
    std::string description_;
    std::vector<std::string> attention_;
    std::vector<HandIn> hand_ins_;
};

/// The same for one student's own file or folder.
intake::MatchedFiles read_own_work(const fs::path& path,
                                   const std::vector<AssignedExercise>& exercises,
                                   const std::string& encoding = {});

}  // namespace grader::lms
