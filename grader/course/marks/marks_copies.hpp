// Keeping copies of the marks file and of its log, from which both can be had back.
//
// The marking of one assignment has a folder of copies in the output folder's history, and a twin
// of it in the user's state folder, which outlives the output folder.
#pragma once

#include "course/marks/marks_restore.hpp"

namespace grader::marks {

/// The folders in the user's state folder that are twins of those in `root`, wherever that lay at
/// the time, or that were made for one of these `works` of the student.
std::vector<fs::path> private_copies(const fs::path& root, const std::string& student,
                                     const std::set<std::string>& works);

class MarksCopies {
public:
    /// `root` is the output folder, and `summary` its class in student order.
    MarksCopies(fs::path root, MarksSettings settings, const ClassSummary& summary);

    /// Restores, and then copies whatever is new. Returns sentences on what the user should know.
    std::vector<std::string> update(Restore restore);

    /// Keeps other commands from copying or restoring half of a save.
    Descriptor lock() const;
    /// With the lock held, and no other change since `update`. `marks_file` is absent if it is as
    /// it was. Returns false if no copy was there to add to, and then `update` has to make one.
    bool add_save(const Descriptor& log, const std::optional<std::string>& marks_file);

    /// The latest copy of the marks file in the output folder. Empty if there is none.
    fs::path latest() const;

private:
    std::optional<FoundCopies> find_in_history() const;
    std::optional<FoundCopies> find_in_state(const std::string& marks_file);
    void copy(const std::string& marks_file, const std::string& log);

    CopiedClass copied_;
    std::vector<Marks> graded_marks_;  // One for each member.
    /// The versions of the log and of the marks file that hold what those two now do.
    std::vector<std::pair<fs::path, fs::path>> in_step_;
    std::vector<std::string> remarks_;
};

}  // namespace grader::marks
