// Saving the marking page's changes.
//
// A change goes into the log and then into the marks file, and each is flushed to the disk. After a
// kill between the two, the cell shows as replaced, and can be restored.
#pragma once

#include "course/marks/change_draft.hpp"
#include "course/marks/marks_copies.hpp"

namespace grader::marks {

class MarksWriter {
public:
    /// `root` is the output folder. Throws InputError for a mistake in the files, or if another
    /// writer has them.
    MarksWriter(fs::path root, MarksSettings settings, const ClassSummary& summary);

    /// Reads the files again if anything else has written them, and then returns true. Throws
    /// InputError for as long as they have a mistake.
    bool refresh();
    /// After a grading, which may have other students or parts.
    void reset(MarksSettings settings, const ClassSummary& summary);

    /// As the last refresh that succeeded read them.
    const ClassMarks& marks() const { return marks_; }

    /// Throws Conflict if either file was written since the last refresh, or Fault. Then
    /// nothing has changed.
    void save(MarkingChange change);

private:
    void open_log();
    std::string write_log(const MarkingChange& change);

    fs::path root_;
    MarksSettings settings_;
    std::vector<ClassMember> members_;  // In student order.
    ClassMarks marks_;
    MarksCopies copies_;
    Descriptor log_;
    std::size_t log_length_ = 0;
    // Absent while the files must be read again.
    std::optional<std::string> marks_stamp_;
    std::string log_stamp_;
};

}  // namespace grader::marks
