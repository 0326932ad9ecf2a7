#include "marks/marks_copies.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "store/json.hpp"

namespace grader::store {

void fields(auto& io, Same<marks::Marking::Work> auto& work) {
    io("student", work.student);
    io("hash", work.hash);
}

void fields(auto& io, Same<marks::Marking> auto& marking) {
    format_field(io);
    io("title", marking.title);
    io("file", marking.file);
    io("exercises", marking.exercises);
    io("work", marking.work);
}

}  // namespace grader::store

namespace grader::marks {
namespace {

constexpr const char* copies_in_history = "history/marks";
constexpr const char* about_file = "about.json";

/// The numbered copies of one file in one folder.
class Versions {
public:
    static Versions of_marks(const fs::path& folder) { return {folder, "marks-", ".csv"}; }
    static Versions of_log(const fs::path& folder) { return {folder, "log-", ".jsonl"}; }

    fs::path latest() const { return numbered(std::max<std::int64_t>(count_, 1)); }
    fs::path next() const { return numbered(count_ + 1); }
    std::string read() const { return count_ == 0 ? "" : read_file(latest()); }
    std::vector<fs::path> newest_first() const {
        std::vector<fs::path> files;
        files.reserve(numbers_.size());
        for (const std::int64_t number : numbers_) files.push_back(numbered(number));
        return files;
    }

private:
    Versions(fs::path folder, std::string prefix, std::string ending)
        : folder_(std::move(folder)), prefix_(std::move(prefix)), ending_(std::move(ending)) {
        for (const fs::path& file : list_folder(folder_)) {
            const std::string stem = file.stem();
            if (!stem.starts_with(prefix_) || file.extension() != ending_) continue;
            const std::int64_t number = parse_integer(stem.substr(prefix_.size())).value_or(0);
            if (file == numbered(number)) numbers_.insert(number);
            count_ = std::max(count_, number);
        }
    }

    fs::path numbered(std::int64_t number) const {
        return folder_ / fmt::format("{}{}{}", prefix_, number, ending_);
    }

    fs::path folder_;
    std::string prefix_;
    std::string ending_;
    std::set<std::int64_t, std::greater<>> numbers_;
    std::int64_t count_ = 0;
};

fs::path state_folder() {
    const char* chosen = std::getenv("XDG_STATE_HOME");
    if (chosen != nullptr && *chosen == '/') return fs::path(chosen) / "grader/marks";
    const char* home = std::getenv("HOME");
    if (home == nullptr || *home != '/') {
        const passwd* account = getpwuid(geteuid());
        home = account != nullptr ? account->pw_dir : "/nonexistent";
    }
    return fs::path(home) / ".local/state/grader/marks";
}

// A home folder may itself be a repository.
void make_private(const fs::path& folder) {
    const fs::path all = folder.parent_path().parent_path();
    make_folders(folder);
    write_if_changed(all / ".gitignore", "*\n");
    chmod((all / ".gitignore").c_str(), S_IRUSR | S_IWUSR);
    for (const fs::path& one : {all.parent_path(), all, folder.parent_path(), folder}) {
        if (chmod(one.c_str(), S_IRWXU) != 0) throw_errno("protect " + one.string());
    }
}

void append_to(const fs::path& file, std::string_view bytes) {
    const Descriptor opened(open(file.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
    if (!opened) throw_errno("write " + file.string());
    opened.write_all(bytes, file);
}

std::optional<Marking> marking_in(const fs::path& folder, const Marking& like) {
    try {
        auto marking = store::read_graded_file<Marking>(folder / about_file);
        if (std::ranges::find_first_of(marking.exercises, like.exercises) !=
            marking.exercises.end())
            return marking;
    } catch (const InputError&) {  // It is no folder of ours.
    }
    return std::nullopt;
}

/// The students of `now` who are in `then` too, with the same files or with others.
std::vector<std::string> students_in_both(const Marking& then, const Marking& now,
                                          bool same_files) {
    std::vector<std::string> students;
    for (const auto& [student, hash] : now.work) {
        const auto found =
            std::ranges::lower_bound(then.work, student, {}, &Marking::Work::student);
        if (found != then.work.end() && found->student == student &&
            (found->hash == hash) == same_files)
            students.push_back(student);
    }
    return students;
}

/// Whether at least half of those in `whole` have the same files in `other`.
bool is_mostly_in(const Marking& whole, const Marking& other) {
    const std::size_t same = students_in_both(other, whole, true).size();
    return same > 0 && 2 * same >= whole.work.size();
}

/// Where the whole and readable lines of `log` end. Those before `known` are taken to be so.
std::size_t sound_end(std::string_view log, std::size_t known) {
    const std::size_t start = log.substr(0, known).rfind('\n') + 1;
    try {
        return start + MarkingLog(log.substr(start), "").sound_length();
    } catch (const InputError&) {  // Whoever reads the log names the line.
        return start;
    }
}

/// One change that gives each student the rubric items and comments that their marks show.
MarkingChange change_that_gives(const std::vector<ClassMember>& members,
                                const std::vector<Marks>& all_marks) {
    MarkingChange change{.what = "Take the rubric and the comments from the results"};
    for (std::size_t i = 0; i < members.size(); ++i) {
        StudentNotes notes{.marked_work = all_marks[i].marked_work};
        for (const Annotation& one : all_marks[i].annotations) {
            if (one.column.empty()) {
                notes.notes.push_back({.text = one.text, .line = one.line});
                continue;
            }
            const auto known = std::ranges::find_if(change.items, [&](const ItemChange& item) {
                return item.after == RubricItem{item.id, one.column, one.text, one.points};
            });
            const int id = static_cast<int>(known - change.items.begin()) + 1;
            if (known == change.items.end())
                change.items.push_back({id, {}, RubricItem{id, one.column, one.text, one.points}});
            notes.notes.push_back({.item = id, .line = one.line});
        }
        if (!notes.notes.empty()) change.notes.push_back({members[i].key, {}, std::move(notes)});
    }
    change.number = static_cast<int>(change.items.size()) + 1;  // Later items take higher ones.
    return change;
}

}  // namespace

MarksCopies::MarksCopies(fs::path root, MarksSettings settings, const ClassSummary& summary)
    : root_(std::move(root)),
      settings_(std::move(settings)),
      members_(members_of(summary.student_grades)),
      marking_{summary.title, fs::proximate(settings_.file, root_)},
      state_(state_folder() / hash_of(fs::canonical(root_).native()).substr(0, 16)) {
    for (const StudentGrade& one : summary.student_grades) {
        graded_marks_.push_back(one.marks);
        if (std::string hash = hash_of_work(one); !hash.empty())
            marking_.work.push_back({one.student, std::move(hash)});
        if (&one != &summary.student_grades.front()) continue;
        for (const ExerciseGrade& part : one.parts) marking_.exercises.push_back(part.exercise);
    }
}

Descriptor MarksCopies::lock() const {
    Descriptor folder(open((root_ / "marking").c_str(), O_RDONLY | O_CLOEXEC));
    flock(folder.get(), LOCK_EX);
    return folder;
}

fs::path MarksCopies::latest() const {
    return folders_.empty() ? fs::path() : Versions::of_marks(folders_[0]).latest();
}

std::optional<MarksSheet> MarksCopies::sheet_of(const std::string& marks_file) const {
    try {
        return MarksSheet(marks_file, "", settings_.parts, members_);
    } catch (const InputError&) {  // Whoever reads the marks names the mistake.
        return std::nullopt;
    }
}

// The rows of a file with a mistake are worth keeping too.
bool MarksCopies::has_cells(const std::string& marks_file) const {
    const std::optional<MarksSheet> sheet = sheet_of(marks_file);
    return !sheet || sheet->has_values();
}

std::optional<MarksCopies::Found> MarksCopies::find_in_history() const {
    for (const fs::path& folder : list_folder(root_ / copies_in_history)) {
        if (const auto marking = marking_in(folder, marking_)) return Found{folder, *marking};
    }
    return std::nullopt;
}

// Next year's class may have the same folder, exercises and keys, so only its files tell it apart.
// A marks file that came from another folder is known by its bytes.
std::optional<MarksCopies::Found> MarksCopies::find_in_state(const std::string& marks_file) {
    const bool may_have_moved = !fs::exists(log_beside(settings_.file)) && has_cells(marks_file);
    std::map<std::tuple<bool, bool, fs::file_time_type>, Found> by_fit;  // The best last.
    bool has_others = false;
    for (const fs::path& place :
         may_have_moved ? list_folder(state_.parent_path()) : std::vector{state_}) {
        for (const fs::path& folder : list_folder(place)) {
            const bool holds_file =
                may_have_moved && holds_bytes(Versions::of_marks(folder).latest(), marks_file);
            if (place != state_ && !holds_file) continue;
            const std::optional<Marking> then = marking_in(folder, marking_);
            if (!then) continue;
            has_others |= place == state_;
            const bool covers_class = is_mostly_in(marking_, *then);
            if (covers_class || is_mostly_in(*then, marking_))
                by_fit[{covers_class, holds_file, fs::last_write_time(folder)}] = {folder, *then};
        }
    }
    if (!by_fit.empty()) return by_fit.rbegin()->second;
    if (has_others && marks_file.empty() && is_in_use(settings_)) {
        remarks_.push_back(fmt::format(
            "An earlier folder of this name had marks for other submissions. They do not count "
            "here, and are kept in {}.",
            state_.native()));
    }
    return std::nullopt;
}

// For a folder that has marks and no copies, so that a file which has been replaced or deleted
// since is not the first that is kept.
void MarksCopies::start_from_results(const std::string& marks_file) {
    MarksSheet sheet("", "", settings_.parts, members_);
    const MarksSheet now = sheet_of(marks_file).value_or(sheet);
    bool has_lost_any = false;
    for (std::size_t i = 0; i < members_.size(); ++i) {
        for (const auto& [column, value] : cells_of(graded_marks_[i])) {
            sheet.set(members_[i], column, value);
            has_lost_any |= now.value_for(members_[i], column) != value;
        }
    }
    const MarkingChange change = change_that_gives(members_, graded_marks_);
    const bool has_lost_log = !change.notes.empty() && read_log_of(settings_.file).empty();
    if (!has_lost_any && !has_lost_log) return;
    for_each_folder([&](const fs::path& folder) {
        copy_into(folder, has_lost_any ? sheet.bytes() : "", has_lost_log ? log_line(change) : "");
    });
}

// Empty if there is none.
std::string MarksCopies::newest_without_mistakes(const fs::path& found) {
    for (const fs::path& folder : std::vector{found, folders_[1]}) {
        for (const fs::path& version : Versions::of_marks(folder).newest_first()) {
            std::string kept = without_strangers(read_file(version), members_);
            if (sheet_of(kept)) return kept;
            remarks_.push_back(
                fmt::format("The copy {} was skipped, since it cannot be read as "
                            "this assignment's marks. Take from it what you need.",
                            version.native()));
        }
        if (found == folders_[1]) break;
    }
    return {};
}

// For those who were not in the grading `before`. Anyone else's row was deleted on purpose. Another
// marking in a folder of this name may be another year's, so there the files must be the same.
void MarksCopies::restore_rows(const Marking& before) {
    std::vector<ClassMember> lacking = members_;
    std::erase_if(lacking, [&](const ClassMember& member) {
        const auto is_in = [&](const Marking& marking) {
            return std::ranges::binary_search(marking.work, member.key, {},
                                              &Marking::Work::student);
        };
        return is_in(before) || !is_in(marking_);
    });
    std::optional<MarksSheet> sheet =
        lacking.empty() ? std::nullopt : sheet_of(read_marks_file(settings_));
    if (!sheet) return;
    std::erase_if(lacking, [&](const ClassMember& member) { return sheet->has_row(member); });
    std::vector<fs::path> folders = list_folder(state_);
    std::ranges::sort(folders, std::greater(), [&](const fs::path& folder) {
        return std::pair(folder == folders_[1], fs::last_write_time(folder));
    });
    folders.insert(folders.begin(), folders_[0]);
    std::vector<std::string> restored;
    for (const fs::path& folder : folders) {
        const std::vector<std::string> same =
            students_in_both(marking_in(folder, marking_).value_or(Marking{}), marking_, true);
        const bool is_ours = std::ranges::count(folders_, folder) > 0;
        for (const fs::path& version : Versions::of_marks(folder).newest_first()) {
            if (lacking.empty()) break;
            const auto old = sheet_of(without_strangers(read_file(version), members_));
            std::erase_if(lacking, [&](const ClassMember& member) {
                if (!old || !old->has_row(member) ||
                    (!is_ours && !std::ranges::binary_search(same, member.key)))
                    return false;
                for (const std::string& column : value_columns(settings_.parts)) {
                    const std::string value = old->value_for(member, column);
                    if (!value.empty()) sheet->set(member, column, value);
                }
                if (sheet->has_row(member)) restored.push_back(member.key);
                return true;
            });
        }
    }
    if (restored.empty()) return;
    write_atomically(fs::weakly_canonical(settings_.file), sheet->bytes());
    remarks_.push_back(
        fmt::format("{} had no row for {}, so their marks were brought back from an earlier copy.",
                    settings_.file.native(), join(restored, ", ")));
}

void MarksCopies::restore_from(const Found& found, bool is_from_state, Restore restore) {
    const fs::path& file = settings_.file;
    const bool had_log = fs::exists(log_beside(file));
    std::string log = read_log_of(file);
    const std::size_t old_length = log.size();
    bool restores_log = false;  // Even an empty one, which says that the marks file is in use.
    for (const fs::path& folder : {found.folder, folders_[1]}) {
        if (std::string copy = Versions::of_log(folder).read(); copy.starts_with(log))
            log = std::move(copy);
        restores_log |= !had_log && fs::exists(Versions::of_log(folder).latest());
    }
    restores_log |= log.size() > old_length;
    if (restores_log) write_atomically(fs::weakly_canonical(log_beside(file)), log);

    // A blank file is what a grading of the wrong download leaves.
    const std::string now = read_marks_file(settings_);
    const bool may_write = restore == Restore::log_and_file && is_in_use(settings_);
    const bool is_gone = now.empty() || (is_from_state && !had_log && !has_cells(now));
    const std::string kept = may_write && is_gone ? newest_without_mistakes(found.folder) : "";
    const bool restores_file = !kept.empty();
    if (restores_file) write_atomically(fs::weakly_canonical(file), kept);
    if (may_write) restore_rows(found.marking);

    if (is_from_state && (restores_log || restores_file)) {
        remarks_.push_back(fmt::format(
            "The earlier marking of these submissions was brought back from your own copy, in {0}. "
            "To start afresh instead, delete that copy and {1}{2}, and grade again.",
            found.folder.parent_path().native(), root_.native(),
            settings_.is_named ? ", with " + file.native() + " and its log" : ""));
        if (const auto changed = students_in_both(found.marking, marking_, false); !changed.empty())
            remarks_.push_back(
                fmt::format("Since that marking, the files of {} have changed.", listed(changed)));
    } else if (restores_file && found.marking.file != marking_.file) {
        remarks_.push_back(
            fmt::format("There was no {}, so it starts as a copy of {}, which no longer counts.",
                        file.native(), (root_ / found.marking.file).lexically_normal().native()));
    } else if (restores_file) {
        remarks_.push_back(
            fmt::format("{} was gone, so it was written again with the marks of the previous "
                        "grading. To take a mark back, clear its cell.",
                        file.native()));
    } else if (restores_log) {
        remarks_.push_back(fmt::format(
            "{} was gone or out of date, so the rubric and the comments on lines were brought back "
            "from a copy.",
            log_beside(file).native()));
    }
}

void MarksCopies::copy_into(const fs::path& folder, const std::string& marks_file,
                            const std::string& log) {
    write_if_changed(folder / about_file, store::dump(store::JsonWriter::write(marking_)));
    const Versions marks = Versions::of_marks(folder);
    if (!marks_file.empty() && !holds_bytes(marks.latest(), marks_file))
        write_atomically(marks.next(), marks_file);

    const Versions logs = Versions::of_log(folder);
    const std::string copy = logs.read();
    if (copy.starts_with(log)) return;
    const std::size_t known = log.starts_with(copy) ? copy.size() : 0;
    const std::size_t end = sound_end(log, known);
    if (end <= known) return;
    append_to(known == copy.size() ? logs.latest() : logs.next(), log.substr(known, end - known));
    if (known == copy.size() || folder != folders_[0]) return;
    remarks_.push_back(fmt::format(
        "{} is not the log that was here before. Its rubric and comments on lines now count, and "
        "the earlier ones are kept in {}.",
        log_beside(settings_.file).native(), logs.latest().native()));
}

// The marks themselves are still there, so no command stops for a copy.
void MarksCopies::for_each_folder(const std::function<void(const fs::path&)>& write) {
    for (const fs::path& folder : folders_) {
        const bool is_private = folder != folders_[0];
        try {
            if (is_private) make_private(folder);
            write(folder);
        } catch (const std::runtime_error& error) {
            remarks_.push_back(fmt::format(
                "No copy of the marks could be kept{}: {}.{}",
                is_private ? " outside the output folder" : " in the history", error.what(),
                is_private ? " Set XDG_STATE_HOME to a folder of your own." : ""));
        }
        if (!is_private) continue;
        for (const fs::path& file : list_folder(folder)) chmod(file.c_str(), S_IRUSR | S_IWUSR);
    }
}

std::vector<std::string> MarksCopies::update(Restore restore) {
    const Descriptor held = lock();
    remarks_.clear();
    std::optional<Found> found = find_in_history();
    const bool is_from_state = !found && (found = find_in_state(read_marks_file(settings_)));
    // The marks of a few students, graded on their own, must not take the place of their class's.
    const bool continues = found && (!is_from_state || is_mostly_in(found->marking, marking_));
    const std::string name = continues ? found->folder.filename().string() : random_name();
    folders_ = {root_ / copies_in_history / name, state_ / name};
    if (!found) {
        start_from_results(read_marks_file(settings_));
        found = find_in_history();
    }
    if (found && restore != Restore::nothing) restore_from(*found, is_from_state, restore);

    const std::string marks_file = read_marks_file(settings_);
    const std::string log = read_log_of(settings_.file);
    if (!is_in_use(settings_) || (!found && log.empty() && !has_cells(marks_file)))
        folders_.clear();
    // The output folder was put back from an old backup, or somebody else has marked in it.
    if (const std::string own = folders_.empty() ? "" : Versions::of_marks(folders_[1]).read();
        !is_from_state && !own.empty() && own != marks_file && !holds_bytes(latest(), own)) {
        remarks_.push_back(
            fmt::format("This folder's marks are not those that you last had in it, which are kept "
                        "in {}.",
                        Versions::of_marks(folders_[1]).latest().native()));
    }
    in_step_.clear();
    for_each_folder([&](const fs::path& folder) {
        copy_into(folder, marks_file, log);
        if (marks_file.empty()) return;
        const fs::path log_copy = Versions::of_log(folder).latest();
        if (!fs::exists(log_copy) && fs::exists(log_beside(settings_.file)))
            append_to(log_copy, "");
        in_step_.emplace_back(log_copy, Versions::of_marks(folder).latest());
    });
    return remarks_;
}

// It writes in place, since a marker is waiting, and a rename would make the next save wait for the
// disk. The log comes first, and has all that a kill could then cost.
bool MarksCopies::add_save(const Descriptor& log, const std::optional<std::string>& marks_file) {
    try {
        for (const auto& [log_copy, marks_copy] : in_step_) {
            append_to(log_copy, log.read_at(fs::file_size(log_copy), log.size()));
            if (!marks_file) continue;
            Descriptor(open(marks_copy.c_str(), O_WRONLY | O_CLOEXEC))
                .write_all(*marks_file, marks_copy);
            fs::resize_file(marks_copy, marks_file->size());
        }
    } catch (const std::runtime_error&) {
        return false;
    }
    return !in_step_.empty();
}

}  // namespace grader::marks
