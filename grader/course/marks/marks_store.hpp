// A class's marks in the ledger, and the files through which people see and edit them.
//
// The ledger holds the history. Whatever is new in the marks file or the log is added to it before
// it counts in a stored grade, and the log and the copies are written from it. The page saves by
// way of those two files, since a commit would make its marker wait twice as long.
#pragma once

#include <memory>

#include "course/ledger/ledger.hpp"
#include "course/marks/change_draft.hpp"
#include "course/marks/marks_history.hpp"

namespace grader::marks {

/// What is written again if it is gone. A log that is only shorter than ours counts as gone.
enum class Restore { nothing, log, log_and_file };

class MarksStore {
public:
    /// `before` are the grades of the previous grading. Throws InputError for a mistake in the
    /// files, whose rows are kept all the same, and if marks would count as blank since their file
    /// is gone.
    MarksStore(std::shared_ptr<ledger::Ledger> ledger, MarkedClass marked, Restore restore,
               const std::vector<StudentGrade>& before);

    /// Until then, other commands wait with their own reading and saving.
    void unlock() { lock_ = Descriptor(); }

    const ClassMarks& marks() const { return *marks_; }
    /// Sentences on what the user should know.
    const std::vector<std::string>& remarks() const { return remarks_; }
    /// Those whose rows were brought back.
    const std::vector<std::string>& restored_students() const { return restored_; }
    /// The copy of the latest version, in the output folder. Empty if there is none.
    const fs::path& latest_copy() const { return latest_copy_; }
    /// Whether anything else has written the marks file or the log since they were read.
    bool is_stale() const;

    /// Numbers the changes, and returns once they are on the disk. Throws Conflict, having saved
    /// nothing, if they were drafted on files that have since been written. After a kill a cell may
    /// show as replaced, and can be restored.
    void save(std::vector<MarkingChange> changes);

private:
    bool follow_log(Restore restore);

    std::shared_ptr<ledger::Ledger> ledger_;
    MarkedClass marked_;
    Descriptor lock_;
    MarksHistory history_;  // As it was read. Its `log` goes to marks_.
    std::optional<ClassMarks> marks_;
    fs::path latest_copy_;
    std::string sheet_stamp_;
    std::string log_stamp_;
    std::vector<std::string> remarks_;
    std::vector<std::string> restored_;
};

/// Starts the log if there is none, and keeps other marking pages from it for as long as it is
/// held. Throws InputError if one has it already.
Descriptor lock_log(const fs::path& marks_file);

}  // namespace grader::marks
