#include "course/marks/marks_copies.hpp"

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

namespace grader::marks {
namespace {

constexpr const char* copies_in_history = "history/marks";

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

/// Whether at least half of those in `whole` have the same files in `other`.
bool is_mostly_in(const Marking& whole, const Marking& other) {
    const std::size_t same = students_in_both(other, whole, true).size();
    return same > 0 && 2 * same >= whole.work.size();
}

}  // namespace

std::vector<fs::path> private_copies(const fs::path& root, const std::string& student,
                                     const std::set<std::string>& works) {
    const auto is_theirs = [&](const Marking::Work& work) {
        return work.student == student && works.contains(work.hash);
    };
    std::vector<fs::path> folders;
    for (const fs::path& place : list_folder(state_folder())) {
        for (const fs::path& folder : list_folder(place)) {
            if (fs::exists(root / copies_in_history / folder.filename()) ||
                std::ranges::any_of(marking_in(folder).work, is_theirs))
                folders.push_back(folder);
        }
    }
    return folders;
}

MarksCopies::MarksCopies(fs::path root, MarksSettings settings, const ClassSummary& summary)
    : copied_{std::move(root), std::move(settings), members_of(summary.student_grades)} {
    copied_.marking = {summary.title, fs::proximate(copied_.settings.file, copied_.root)};
    copied_.state = state_folder() / hash_of(fs::canonical(copied_.root).native()).substr(0, 16);
    for (const StudentGrade& one : summary.student_grades) {
        graded_marks_.push_back(one.marks);
        if (std::string hash = hash_of_work(one); !hash.empty())
            copied_.marking.work.push_back({one.student, std::move(hash)});
        if (&one != &summary.student_grades.front()) continue;
        for (const ExerciseGrade& part : one.parts)
            copied_.marking.exercises.push_back(part.exercise);
    }
}

Descriptor MarksCopies::lock() const {
    make_folders(copied_.root / "marking");
    Descriptor folder(open((copied_.root / "marking").c_str(), O_RDONLY | O_CLOEXEC));
    flock(folder.get(), LOCK_EX);
    return folder;
}

fs::path MarksCopies::latest() const {
    return copied_.in_history.empty() ? fs::path()
                                      : Versions::of_marks(copied_.in_history).latest();
}

std::optional<FoundCopies> MarksCopies::find_in_history() const {
    for (const fs::path& folder : list_folder(copied_.root / copies_in_history)) {
        if (const auto marking = marking_in(folder, copied_.marking))
            return FoundCopies{folder, *marking};
    }
    return std::nullopt;
}

// Next year's class may have the same folder, exercises and keys, so only its files tell it apart.
// A marks file that came from another folder is known by its bytes.
std::optional<FoundCopies> MarksCopies::find_in_state(const std::string& marks_file) {
    const bool may_have_moved =
        !fs::exists(log_beside(copied_.settings.file)) && copied_.has_cells(marks_file);
    std::map<std::tuple<bool, bool, fs::file_time_type>, FoundCopies> by_fit;  // The best last.
    bool has_others = false;
    for (const fs::path& place :
         may_have_moved ? list_folder(copied_.state.parent_path()) : std::vector{copied_.state}) {
        for (const fs::path& folder : list_folder(place)) {
            const bool holds_file =
                may_have_moved && holds_bytes(Versions::of_marks(folder).latest(), marks_file);
            if (place != copied_.state && !holds_file) continue;
            const std::optional<Marking> then = marking_in(folder, copied_.marking);
            if (!then) continue;
            has_others |= place == copied_.state;
            const bool covers_class = is_mostly_in(copied_.marking, *then);
            if (covers_class || is_mostly_in(*then, copied_.marking))
                by_fit[{covers_class, holds_file, fs::last_write_time(folder)}] = {folder, *then,
                                                                                   true};
        }
    }
    if (!by_fit.empty()) return by_fit.rbegin()->second;
    if (has_others && marks_file.empty() && is_in_use(copied_.settings)) {
        remarks_.push_back(fmt::format(
            "An earlier folder of this name had marks for other submissions. They do not count "
            "here, and are kept in {}.",
            copied_.state.native()));
    }
    return std::nullopt;
}

// The marks themselves are still there, so no command stops for a copy.
void MarksCopies::copy(const std::string& marks_file, const std::string& log) {
    const fs::path log_file = log_beside(copied_.settings.file);
    in_step_.clear();
    for (const bool is_private : {false, true}) {
        const fs::path& folder = is_private ? copied_.in_state : copied_.in_history;
        try {
            if (is_private) make_private(folder);
            const auto other_log = copy_into(folder, copied_.marking, marks_file, log);
            if (other_log && !is_private) {
                remarks_.push_back(
                    fmt::format("{} is not the log that was here before. Its rubric and comments "
                                "on lines now count, and the earlier ones are kept in {}.",
                                log_file.native(), other_log->native()));
            }
            if (marks_file.empty()) continue;
            const fs::path log_copy = Versions::of_log(folder).latest();
            if (!fs::exists(log_copy) && fs::exists(log_file)) append_to(log_copy, "");
            in_step_.emplace_back(log_copy, Versions::of_marks(folder).latest());
        } catch (const std::runtime_error& error) {
            remarks_.push_back(fmt::format(
                "No copy of the marks could be kept{}: {}.{}",
                is_private ? " outside the output folder" : " in the history", error.what(),
                is_private ? " Set XDG_STATE_HOME to a folder of your own." : ""));
        }
    }
    for (const fs::path& file : list_folder(copied_.in_state))
        chmod(file.c_str(), S_IRUSR | S_IWUSR);
}

std::vector<std::string> MarksCopies::update(Restore restore) {
    const Descriptor held = lock();
    const MarksSettings& settings = copied_.settings;
    remarks_.clear();
    std::optional<FoundCopies> found = find_in_history();
    if (!found) found = find_in_state(read_marks_file(settings));
    const bool is_from_state = found && found->is_from_state;
    // The marks of a few students, graded on their own, must not take the place of their class's.
    const bool continues =
        found && (!is_from_state || is_mostly_in(found->marking, copied_.marking));
    const std::string name = continues ? found->folder.filename().string() : random_name();
    copied_.in_history = copied_.root / copies_in_history / name;
    copied_.in_state = copied_.state / name;
    if (!found) {
        // A file that was replaced or deleted since the grading must not be the first that is kept.
        const auto [lost_file, lost_log] = lost_since_results(copied_, graded_marks_);
        if (!lost_file.empty() || !lost_log.empty()) copy(lost_file, lost_log);
        found = find_in_history();
    }
    if (found && restore != Restore::nothing) restore_from(copied_, *found, restore, remarks_);

    const std::string marks_file = read_marks_file(settings);
    const std::string log = read_log_of(settings.file);
    if (!is_in_use(settings) || (!found && log.empty() && !copied_.has_cells(marks_file))) {
        copied_.in_history.clear();
        in_step_.clear();
        return remarks_;
    }
    // The output folder was put back from an old backup, or somebody else has marked in it.
    const Versions own = Versions::of_marks(copied_.in_state);
    if (const std::string last = own.read();
        !is_from_state && !last.empty() && last != marks_file && !holds_bytes(latest(), last)) {
        remarks_.push_back(fmt::format(
            "This folder's marks are not those that you last had in it, which are kept in {}.",
            own.latest().native()));
    }
    copy(marks_file, log);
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
