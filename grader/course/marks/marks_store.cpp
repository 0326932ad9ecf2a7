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
    make_folders(root / "marking");
    Descriptor folder(open((root / "marking").c_str(), O_RDONLY | O_CLOEXEC));
    flock(folder.get(), LOCK_EX);
    return folder;
}

/// False unless the file was there, and now ends with the text.
bool append_to(const fs::path& file, std::string_view text) {
    const Descriptor opened(open(file.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    return write(opened.get(), text.data(), text.size()) == std::ssize(text);
}

}  // namespace

MarksStore::MarksStore(std::shared_ptr<ledger::Ledger> ledger, MarkedClass marked, Restore restore,
                       const std::vector<StudentGrade>& before)
    : ledger_(std::move(ledger)), marked_(std::move(marked)), lock_(lock_store(marked_.root)) {
    const MarksSettings& settings = marked_.settings;
    read_ledger();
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
                                          is_brought_back ? nobody : before, remarks_)) {
            history_.take_sheet(bytes = std::move(*restored), marked_);
            write_atomically(fs::weakly_canonical(settings.file), bytes);
            sheet_stamp_ = file_stamp(settings.file);
        }
    }
    const bool restores_file = is_gone && marked_.has_cells(bytes);
    if (restores_log || restores_file) tell_of_restored(marked_, then, restores_file, remarks_);

    marking_ = to_json(history_.marking);
    // Until something is marked, a later grading may still find a copy of an earlier marking.
    if (!then.exercises.empty() || history_.log.last_number() > 0 || marked_.has_cells(bytes)) {
        add_to_ledger();
        std::ranges::copy(write_copies(marked_.root, history_), std::back_inserter(remarks_));
    }
    marks_.emplace(settings, marked_.members, bytes, std::move(history_.log));
}

// An output folder may have been used for another assignment, whose history has another id.
void MarksStore::read_ledger() {
    ledger::EntryId latest = 0;
    ledger_->each_latest(Kind::marking, [&](const ledger::Entry& entry) {
        Marking then = marking_in(entry.body);
        if (entry.id < latest || !then.shares_an_exercise(marked_.marking)) return;
        latest = entry.id;
        stored_.marking = entry.body;
        history_ = {entry.name, std::move(then)};
    });
    ledger_->each(Kind::sheet, history_.id,
                  [&](const ledger::Entry& entry) { history_.sheets.push_back(entry.body); });
    std::vector<std::string>& logs = history_.logs;
    ledger_->each(Kind::change, history_.id, [&](const ledger::Entry& entry) {
        if (entry.body.empty() || logs.empty()) logs.emplace_back();
        if (!entry.body.empty()) logs.back() += entry.body + "\n";
    });
    if (!logs.empty()) history_.log = {logs.back(), marked_.root / ledger::ledger_file};
    stored_.sheets = history_.sheets.size();
    for (const std::string& log : logs) stored_.log_lengths.push_back(log.size());
}

void MarksStore::add_to_ledger() {
    const auto add = [&](Kind kind, const std::string& body) {
        ledger_->add({kind, {}, history_.id, body});
    };
    for (; stored_.sheets < history_.sheets.size(); ++stored_.sheets)
        add(Kind::sheet, history_.sheets[stored_.sheets]);
    for (std::size_t i = 0; i < history_.logs.size(); ++i) {
        if (i == stored_.log_lengths.size()) add(Kind::change, "");
        stored_.log_lengths.resize(std::max(stored_.log_lengths.size(), i + 1));
        const std::size_t known = std::exchange(stored_.log_lengths[i], history_.logs[i].size());
        for (const std::string& line : split_lines(history_.logs[i].substr(known)))
            add(Kind::change, line);
    }
    if (stored_.marking != marking_) add(Kind::marking, stored_.marking = marking_);
    ledger_->commit();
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

fs::path MarksStore::latest_copy() const {
    if (stored_.sheets == 0) return {};
    return sheet_path(history_place(marked_.root) / history_.id, stored_.sheets);
}

bool MarksStore::is_stale() const {
    return sheet_stamp_ != file_stamp(marked_.settings.file) ||
           log_stamp_ != file_stamp(log_beside(marked_.settings.file));
}

void MarksStore::save(std::vector<MarkingChange> changes) {
    if (changes.empty()) return;
    const Descriptor held = lock_ ? Descriptor() : lock_store(marked_.root);
    const fs::path& file = marked_.settings.file;
    const bool sets_cells =
        std::ranges::any_of(changes, [](auto& one) { return !one.cells.empty(); });
    if (log_stamp_ != file_stamp(log_beside(file)) || (sets_cells && is_stale()))
        throw Conflict("Something else wrote the marks at the same moment. Try again.");
    log_stamp_ = "unknown";  // So that all is read again, should a step fail.

    std::string lines;
    for (MarkingChange& change : changes) {
        change.number = marks_->log().last_number() + 1;
        change.time = format_time(
            std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()), {});
        for (const CellChange& cell : change.cells)
            marks_->sheet().set(*marked_.member(cell.student), cell.column, cell.after);
        lines += log_line(change) + "\n";
        marks_->log().add(std::move(change));
    }
    history_.logs.back() += lines;
    add_to_ledger();
    if (sets_cells) {
        const std::optional<std::string> stamp =
            write_durably(fs::weakly_canonical(file), marks_->sheet().bytes(), sheet_stamp_);
        if (!stamp) throw Conflict("A spreadsheet saved over this change at the same moment.");
        sheet_stamp_ = *stamp;
    }
    const auto append_to_copy = [&](const fs::path& place) {
        return append_to(log_path(place / history_.id, history_.logs.size()), lines);
    };
    if (!append_to_copy(history_place(marked_.root)) ||
        !append_to_copy(private_place(marked_.root)))
        write_copies(marked_.root, history_);
    if (append_to(log_beside(file), lines)) log_stamp_ = file_stamp(log_beside(file));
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
    return log;
}

}  // namespace grader::marks
