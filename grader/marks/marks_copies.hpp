// Copies of the marks file and of its log, from which both can be had back.
//
// The marking of one assignment has a folder of copies in the output folder's history, and a twin
// of it in the user's state folder, which outlives the output folder. Each holds numbered versions:
// marks-1.csv, log-1.jsonl and so on. Only the marking page's saves go into the latest version,
// since the log says what they replaced. Any other change starts a new one, and none is removed.
#pragma once

#include <functional>

#include "marks/class_marks.hpp"

namespace grader::marks {

/// What the copies in one folder are of: its about.json.
struct Marking {
    struct Work {
        std::string student;
        std::string hash;
    };

    std::string title;
    std::string file;  // The marks file, from the output folder.
    std::vector<std::string> exercises;
    std::vector<Work> work;  // Of those who handed in, in student order.
};

/// What is put back if it is gone. A log that is only shorter than its copy counts as gone.
enum class Restore { nothing, log, log_and_file };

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
    struct Found {
        fs::path folder;
        Marking marking;
    };

    std::optional<Found> find_in_history() const;
    std::optional<Found> find_in_state(const std::string& marks_file);
    void restore_from(const Found& found, bool is_from_state, Restore restore);
    std::string newest_without_mistakes(const fs::path& found);
    void restore_rows(const Marking& before);
    void start_from_results(const std::string& marks_file);
    void copy_into(const fs::path& folder, const std::string& marks_file, const std::string& log);
    void for_each_folder(const std::function<void(const fs::path&)>& write);
    std::optional<MarksSheet> sheet_of(const std::string& marks_file) const;
    bool has_cells(const std::string& marks_file) const;

    fs::path root_;
    MarksSettings settings_;
    std::vector<ClassMember> members_;
    std::vector<Marks> graded_marks_;  // One for each member.
    Marking marking_;
    fs::path state_;                 // This output folder's place in the state folder.
    std::vector<fs::path> folders_;  // The one in the history first.
    /// The versions of the log and of the marks file that hold what those two now do.
    std::vector<std::pair<fs::path, fs::path>> in_step_;
    std::vector<std::string> remarks_;
};

}  // namespace grader::marks
