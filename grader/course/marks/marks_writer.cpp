#include "course/marks/marks_writer.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace grader::marks {

MarksWriter::MarksWriter(fs::path root, MarksSettings settings, const ClassSummary& summary)
    : root_(std::move(root)),
      settings_(std::move(settings)),
      members_(members_of(summary.student_grades)),
      marks_(settings_, members_),
      copies_(root_, settings_, summary) {
    if (!is_in_use(settings_) && fs::exists(settings_.file)) {
        // Marking would put it to use, so it must be a marks file.
        const ClassMarks checked({settings_.file, true}, members_);
    }
    refresh();
}

void MarksWriter::reset(MarksSettings settings, const ClassSummary& summary) {
    settings_ = std::move(settings);
    members_ = members_of(summary.student_grades);
    copies_ = MarksCopies(root_, settings_, summary);
    marks_stamp_.reset();
}

void MarksWriter::open_log() {
    const fs::path file = log_beside(settings_.file);
    log_ = Descriptor();  // Our own lock would stand in the way.
    log_ = Descriptor(open(file.c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
    if (!log_) {
        throw InputError({file},
                         "this file cannot be written: " + std::generic_category().message(errno));
    }
    if (flock(log_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        throw InputError({settings_.file}, "another `grader review` is using these marks",
                         "Open the address that it printed, or stop it with Ctrl-C.");
    }
    flush_folder_of(file);
}

bool MarksWriter::refresh() {
    const std::string stamp = file_stamp(settings_.file);
    if (marks_stamp_ == stamp && log_stamp_ == file_stamp(log_beside(settings_.file))) return false;
    marks_stamp_.reset();
    copies_.update(Restore::log);
    open_log();
    log_stamp_ = file_stamp(log_beside(settings_.file));
    marks_ = ClassMarks(settings_, members_);
    log_length_ = marks_.log().sound_length();
    marks_stamp_ = stamp;
    return true;
}

std::string MarksWriter::write_log(const MarkingChange& change) {
    const fs::path file = log_beside(settings_.file);
    if (ftruncate(log_.get(), static_cast<off_t>(log_length_)) != 0)
        throw_errno("write " + file.string());
    const bool lacks_line_end = log_length_ > 0 && log_.read_at(log_length_ - 1, {1}) != "\n";
    std::string text = (lacks_line_end ? "\n" : "") + log_line(change);
    log_.write_all(text, file);
    flush_to_disk(log_, file);
    return text;
}

void MarksWriter::save(MarkingChange change) {
    const std::string stamp = std::exchange(marks_stamp_, std::nullopt).value();
    Descriptor held = copies_.lock();
    if (log_stamp_ != file_stamp(log_beside(settings_.file)))
        throw Conflict("A grading wrote to the log at the same moment. Try again.");
    std::optional<std::string> bytes;
    try {
        const std::size_t added = write_log(change).size();
        for (const CellChange& cell : change.cells) {
            marks_.sheet().set(
                *std::ranges::lower_bound(members_, cell.student, {}, &ClassMember::key),
                cell.column, cell.after);
        }
        if (!change.cells.empty()) bytes = marks_.sheet().bytes();
        marks_stamp_ =
            bytes ? write_durably(fs::weakly_canonical(settings_.file), *bytes, stamp) : stamp;
        if (!marks_stamp_)
            throw Conflict("A spreadsheet saved the marks file at the same moment. Try again.");
        log_length_ += added;
    } catch (const std::runtime_error&) {
        // If this fails too, the cell shows as replaced.
        [[maybe_unused]] const int status = ftruncate(log_.get(), static_cast<off_t>(log_length_));
        throw;
    }
    log_stamp_ = file_stamp(log_beside(settings_.file));
    marks_.log().add(std::move(change));
    if (copies_.add_save(log_, bytes)) return;
    held = Descriptor();
    copies_.update(Restore::nothing);
}

}  // namespace grader::marks
