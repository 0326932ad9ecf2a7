#include "course/marks/marks_store.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "base/text.hpp"
#include "base/time.hpp"
#include "course/marks/marks_copy.hpp"
#include "course/marks/marks_restore.hpp"

namespace grader::marks {
namespace {

using ledger::Kind;

Descriptor lock_store(const fs::path& root) {
    std::error_code read_only;  // Then nobody saves there.
    fs::create_directories(root / "marking", read_only);
    Descriptor folder(open((root / "marking").c_str(), O_RDONLY | O_CLOEXEC));
    flock(folder.get(), LOCK_EX);
    return folder;
}

/// False unless the file was there, and now ends with the text.
bool append_to(const fs::path& file, std::string_view text) {
    const Descriptor opened(open(file.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    return write(opened.get(), text.data(), text.size()) == std::ssize(text);
}

// An output folder may have been used for another assignment, whose history has another id.
MarksHistory history_in(const ledger::Ledger& ledger, const Marking& now) {
    MarksHistory history;
    ledger::EntryId latest = 0;
    ledger.each_latest(Kind::marking, [&](const ledger::Entry& entry) {
        Marking then = marking_in(entry.body);
        if (entry.id < latest || !then.shares_an_exercise(now)) return;
        latest = entry.id;
        history = {entry.name, std::move(then)};
    });
    ledger.each(Kind::sheet, history.id,
                [&](const ledger::Entry& entry) { history.sheets.push_back(entry.body); });
    ledger.each(Kind::change, history.id, [&](const ledger::Entry& entry) {
        if (entry.body.empty() || history.logs.empty()) history.logs.emplace_back();
        if (!entry.body.empty()) history.logs.back() += entry.body + "\n";
    });
    return history;
}

/// Adds what `now` has beyond `stored`. With nothing to add, it does not wait for the disk.
void add_to(ledger::Ledger& ledger, const MarksHistory& stored, const MarksHistory& now) {
    bool has_added = false;
    const auto add = [&](Kind kind, const std::string& body) {
        ledger.add({kind, {}, now.id, body});
        has_added = true;
    };
    for (std::size_t i = stored.sheets.size(); i < now.sheets.size(); ++i)
        add(Kind::sheet, now.sheets[i]);
    for (std::size_t i = 0; i < now.logs.size(); ++i) {
        const bool is_new = i >= stored.logs.size();
        if (is_new) add(Kind::change, "");
        for (const std::string& line :
             split_lines(now.logs[i].substr(is_new ? 0 : stored.logs[i].size())))
            add(Kind::change, line);
    }
    if (now.marking != stored.marking) add(Kind::marking, to_json(now.marking));
    if (has_added) ledger.commit();
}

}  // namespace

MarksStore::MarksStore(std::shared_ptr<ledger::Ledger> ledger, MarkedClass marked, Restore restore,
                       const std::vector<StudentGrade>& before)
    : ledger_(std::move(ledger)), marked_(std::move(marked)), lock_(lock_store(marked_.root)) {
    const MarksSettings& settings = marked_.settings;
    const MarksHistory stored = history_ = history_in(*ledger_, marked_.marking);
    if (!stored.logs.empty())
        history_.log = {stored.logs.back(), marked_.root / ledger::ledger_file};
    if (history_.id.empty()) {
        const fs::path copy = find_copy(marked_, restore == Restore::log_and_file, remarks_);
        history_ = copy.empty() ? MarksHistory{random_name()} : read_copy(copy);
    }
    const Marking then = history_.marking;
    const bool is_brought_back = !then.folder.empty();
    history_.take_marking(marked_.marking);
    const bool restores_log = follow_log(restore);

    sheet_stamp_ = file_stamp(settings.file);
    std::string bytes = read_marks_file(settings);
    // A blank file is what a grading of the wrong download leaves.
    if (is_brought_back && !marked_.has_cells(bytes)) bytes.clear();
    history_.take_sheet(bytes, marked_);
    const bool is_gone = bytes.empty() && is_in_use(settings);
    if (is_gone && restore == Restore::log &&
        std::ranges::any_of(before, &Marks::has_cells, &StudentGrade::marks)) {
        throw InputError({settings.file}, "the marks file is gone or empty",
                         "Put it back, or run `grader grade` again, which restores it.");
    }
    if (restore == Restore::log_and_file && is_in_use(settings)) {
        const std::vector<StudentGrade> nobody;
        if (auto restored = restored_file(bytes, marked_, history_,
                                          is_brought_back ? nobody : before, restored_, remarks_)) {
            history_.take_sheet(bytes = std::move(*restored), marked_);
            write_atomically(fs::weakly_canonical(settings.file), bytes);
            sheet_stamp_ = file_stamp(settings.file);
        }
    }
    const bool restores_file = is_gone && marked_.has_cells(bytes);
    if (restores_log || restores_file) tell_of_restored(marked_, then, restores_file, remarks_);

    // Until something is marked, a later grading may still find a copy of an earlier marking.
    if (!then.exercises.empty() || history_.log.last_number() > 0 || marked_.has_cells(bytes)) {
        add_to(*ledger_, stored, history_);
        std::ranges::copy(write_copies(marked_.root, history_), std::back_inserter(remarks_));
        latest_copy_ =
            sheet_path(history_place(marked_.root) / history_.id, history_.sheets.size());
    }
    marks_.emplace(settings, marked_.members, bytes, std::move(history_.log));
}

// Returns whether the file had lost anything. Even an empty one says that the marks file is in use.
bool MarksStore::follow_log(Restore restore) {
    const fs::path file = log_beside(marked_.settings.file);
    const std::vector<std::string>& logs = history_.logs;
    // The output folder may have been put back from an old backup.
    const fs::path own = log_path(private_place(marked_.root) / history_.id, logs.size());
    if (fs::exists(own)) {
        if (const std::string text = read_file(own); !logs.empty() && text.starts_with(logs.back()))
            history_.take_log(text, own, marked_);
    }
    log_stamp_ = file_stamp(file);
    const bool is_there = !log_stamp_.empty();
    const std::string text = read_log_of(marked_.settings.file);
    if (is_there && history_.take_log(text, file, marked_)) {
        remarks_.push_back(fmt::format(
            "{} is not the log that was here before. Its rubric and comments on lines now count, "
            "and the earlier ones are kept in {}.",
            file.native(),
            log_path(history_place(marked_.root) / history_.id, logs.size() - 1).native()));
    }
    if (restore == Restore::nothing || logs.empty() || (is_there && text == logs.back()))
        return false;
    write_atomically(fs::weakly_canonical(file), logs.back());
    log_stamp_ = file_stamp(file);
    return !is_there || whole_lines(text) != logs.back();
}

bool MarksStore::is_stale() const {
    return sheet_stamp_ != file_stamp(marked_.settings.file) ||
           log_stamp_ != file_stamp(log_beside(marked_.settings.file));
}

void MarksStore::save(std::vector<MarkingChange> changes) {
    if (changes.empty()) return;
    const bool is_for_page = !lock_;
    Descriptor held = is_for_page ? lock_store(marked_.root) : std::move(lock_);
    const fs::path& file = marked_.settings.file;
    const bool sets_cells =
        std::ranges::any_of(changes, [](auto& one) { return !one.cells.empty(); });
    if (log_stamp_ != file_stamp(log_beside(file)) || (sets_cells && is_stale()))
        throw Conflict("Something else wrote the marks at the same moment. Try again.");
    log_stamp_ = "unknown";  // So that all is read again, should a step fail.

    std::string lines;
    for (MarkingChange& change : changes) {
        change.number = marks_->log().last_number() + 1;
        change.time = format_time(time_now(), {});
        for (const CellChange& cell : change.cells)
            marks_->sheet().set(*marked_.member(cell.student), cell.column, cell.after);
        lines += log_line(change) + "\n";
        marks_->log().add(std::move(change));
    }
    const Descriptor log(open(log_beside(file).c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    const auto old_length = static_cast<off_t>(fs::file_size(log_beside(file)));
    try {
        log.write_all(lines, log_beside(file));
        flush_to_disk(log, log_beside(file));
        const std::optional<std::string> stamp =
            sets_cells
                ? write_durably(fs::weakly_canonical(file), marks_->sheet().bytes(), sheet_stamp_)
                : sheet_stamp_;
        if (!stamp)
            throw Conflict("A spreadsheet saved the marks file at the same moment. Try again.");
        sheet_stamp_ = *stamp;
    } catch (const std::runtime_error&) {
        // If this fails too, the cell shows as replaced.
        [[maybe_unused]] const int status = ftruncate(log.get(), old_length);
        throw;
    }
    const std::string log_stamp = file_stamp(log_beside(file));
    // The page's server opens the store again within seconds, and till then the copies must do.
    const auto append_to_copy = [&](const fs::path& place) {
        return append_to(log_path(place / history_.id, history_.logs.size()), lines);
    };
    if (!is_for_page || !append_to_copy(history_place(marked_.root)) ||
        !append_to_copy(private_place(marked_.root))) {
        held = Descriptor();
        history_.id = MarksStore(ledger_, marked_, Restore::nothing, {}).history_.id;
    }
    log_stamp_ = log_stamp;
}

Descriptor lock_log(const fs::path& marks_file) {
    const fs::path file = log_beside(marks_file);
    Descriptor log(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (!log) {
        throw InputError({file},
                         "this file cannot be written: " + std::generic_category().message(errno));
    }
    if (flock(log.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        throw InputError({marks_file}, "another `grader review` is using these marks",
                         "Open the address that it printed, or stop it with Ctrl-C.");
    }
    flush_folder_of(file);
    return log;
}

}  // namespace grader::marks
