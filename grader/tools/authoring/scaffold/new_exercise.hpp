// Adding an exercise to a course, all or nothing.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "spec/course.hpp"

namespace grader::authoring {

/// An exercise is listed once it is in exercises/, so that folder comes last.
inline constexpr std::array course_parts = {"testcases", "reference", "exercises"};

/// `chosen` if given, else the nearest course at or above `start`, else `start` itself. Its folder
/// need not exist or be a course yet. The bank that came with the program throws InputError.
spec::Course course_to_write(const std::optional<fs::path>& chosen, const fs::path& start);

/// An exercise that is being written, out of sight. Without a commit, nothing stays behind.
class NewExercise {
public:
    /// Throws InputError if `id` is malformed or taken, or the course cannot be written to.
    NewExercise(spec::Course course, std::string id);

    /// Where to write. The folders do not exist until something is written into them.
    fs::path exercise_folder() const { return draft().root / "exercises" / id_; }
    fs::path reference_folder() const { return draft().root / "reference" / id_; }
    fs::path testcase_folder() const { return draft().root / "testcases" / id_; }

    /// A course that holds only what has been written so far.
    spec::Course draft() const { return {stage_->path()}; }

    /// A file for the whole course, such as "testcases/grader.hpp". One that is there already
    /// stays.
    void add_shared_file(const fs::path& name, std::string_view bytes);

    /// What has been written so far. An error names files as the course would, since the draft will
    /// be gone when that is read.
    Exercise load() const;

    /// Moves the folders into the course, unless they fail to load or Ctrl-C was pressed.
    Exercise commit();

private:
    /// Makes folders, and in the end removes those of them that are still empty.
    class ProvisionalFolders {
    public:
        ProvisionalFolders() = default;
        ProvisionalFolders(const ProvisionalFolders&) = delete;
        ProvisionalFolders& operator=(const ProvisionalFolders&) = delete;
        ~ProvisionalFolders();

        void make(const fs::path& folder);

    private:
        std::vector<fs::path> made_;  // Innermost first.
    };

    void refuse_taken_id() const;

    spec::Course course_;
    std::string id_;
    std::vector<fs::path> shared_files_;
    ProvisionalFolders folders_;
    std::optional<ScratchFolder> stage_;
};

}  // namespace grader::authoring
