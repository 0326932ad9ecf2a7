#include "course/marks/marks_copy.hpp"

#include <fmt/format.h>
#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "base/hash.hpp"

namespace grader::marks {
namespace {

constexpr const char* about_file = "about.json";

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

/// The texts of the files that `path_of` numbers, in order.
std::vector<std::string> read_numbered(const fs::path& folder, const auto& path_of) {
    std::map<std::size_t, fs::path> files;
    for (const fs::path& file : list_folder(folder)) {
        const std::string name = file.filename();
        const std::size_t number = std::strtoul(name.c_str() + (name.find('-') + 1), nullptr, 10);
        if (file == path_of(folder, number)) files[number] = file;
    }
    std::vector<std::string> texts;
    texts.reserve(files.size());
    for (const auto& [number, file] : files) texts.push_back(read_file(file));
    return texts;
}

/// Returns the new name of a copy that was in the way.
std::optional<fs::path> write_copy(const fs::path& folder, const MarksHistory& history,
                                   const Marking& marking) {
    const std::vector<std::string> sheets = read_numbered(folder, sheet_path);
    const std::vector<std::string> logs = read_numbered(folder, log_path);
    const auto is_start = [](const auto& part, const auto& log) { return log.starts_with(part); };
    std::optional<fs::path> aside;
    if (std::ranges::mismatch(sheets, history.sheets).in1 != sheets.end() ||
        std::ranges::mismatch(logs, history.logs, is_start).in1 != logs.end())
        fs::rename(folder, aside.emplace(folder.parent_path() / random_name()));
    for (std::size_t i = 0; i < history.sheets.size(); ++i)
        write_if_changed(sheet_path(folder, i + 1), history.sheets[i]);
    for (std::size_t i = 0; i < history.logs.size(); ++i)
        write_if_changed(log_path(folder, i + 1), history.logs[i]);
    write_if_changed(folder / about_file, to_json(marking));
    return aside;
}

std::optional<fs::path> write_private_copy(const fs::path& root, const MarksHistory& history) {
    const fs::path all = state_folder();
    const fs::path folder = private_place(root) / history.id;
    make_folders(all);
    fs::permissions(all.parent_path(), fs::perms::owner_all);
    write_if_changed(all / ".gitignore", "*\n");  // A home folder may itself be a repository.
    Marking marking = history.marking;
    marking.folder = fs::canonical(root);
    std::optional<fs::path> aside = write_copy(folder, history, marking);
    std::vector<fs::path> written = list_folder(folder);
    written.insert(written.end(), {all, all / ".gitignore", folder.parent_path(), folder});
    for (const fs::path& one : written)
        fs::permissions(one, fs::perms::group_all | fs::perms::others_all,
                        fs::perm_options::remove);
    return aside;
}

}  // namespace

fs::path sheet_path(const fs::path& folder, std::size_t number) {
    return folder / fmt::format("marks-{}.csv", number);
}

fs::path log_path(const fs::path& folder, std::size_t number) {
    return folder / fmt::format("log-{}.jsonl", number);
}

fs::path history_place(const fs::path& root) {
    return root / "history/marks";
}

fs::path private_place(const fs::path& root) {
    return state_folder() /
           hash_of(fs::weakly_canonical(fs::absolute(root)).native()).substr(0, 16);
}

Marking read_marking(const fs::path& folder) {
    return marking_in(read_system_file(folder / about_file));
}

MarksHistory read_copy(const fs::path& folder) {
    MarksHistory copy{folder.filename(), read_marking(folder), read_numbered(folder, sheet_path),
                      read_numbered(folder, log_path)};
    for (std::string& log : copy.logs) log = whole_lines(log);
    if (!copy.logs.empty()) copy.log = {copy.logs.back(), log_path(folder, copy.logs.size())};
    return copy;
}

// The ledger has it all, so no command stops for a copy.
std::vector<std::string> write_copies(const fs::path& root, const MarksHistory& history) {
    std::vector<std::string> remarks;
    for (const bool is_private : {false, true}) {
        try {
            const std::optional<fs::path> aside =
                is_private ? write_private_copy(root, history)
                           : write_copy(history_place(root) / history.id, history, history.marking);
            if (!aside) continue;
            remarks.push_back(fmt::format(
                "This folder's marks are not those that you last had in it, which are kept in {}.",
                aside->native()));
        } catch (const std::runtime_error& error) {
            remarks.push_back(fmt::format(
                "No copy of the marks could be kept {}: {}.{}",
                is_private ? "outside the output folder" : "in the history", error.what(),
                is_private ? " Set XDG_STATE_HOME to a folder of your own." : ""));
        }
    }
    return remarks;
}

std::vector<fs::path> private_copies(const fs::path& root,
                                     const std::vector<std::string>& exercises,
                                     const std::string& student,
                                     const std::set<std::string>& works) {
    const auto has_copy = [](const fs::path& output, const fs::path& copy) {
        return fs::exists(history_place(output) / copy.filename());
    };
    // A folder that was only copied still has its marks where it was.
    const auto has_moved_here = [&](const fs::path& copy) {
        return has_copy(root, copy) && !has_copy(read_marking(copy).folder, copy);
    };
    const auto is_theirs = [&](const Marking::Work& work) {
        return work.student == student && works.contains(work.hash);
    };
    std::vector<fs::path> folders;
    for (const fs::path& place : list_folder(state_folder())) {
        const std::vector<fs::path> copies = list_folder(place);
        if (place != private_place(root) && std::ranges::none_of(copies, has_moved_here)) continue;
        for (const fs::path& copy : copies) {
            const Marking marking = read_marking(copy);
            if (has_copy(root, copy) || (marking.shares_an_exercise({.exercises = exercises}) &&
                                         std::ranges::any_of(marking.work, is_theirs)))
                folders.push_back(copy);
        }
    }
    return folders;
}

}  // namespace grader::marks
