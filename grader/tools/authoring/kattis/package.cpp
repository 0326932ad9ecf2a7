#include "tools/authoring/kattis/package.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "course/intake/archive.hpp"
#include "course/intake/submission_files.hpp"

namespace grader::authoring::kattis {
namespace {

bool is_package_litter(const std::string& name) {
    return std::ranges::any_of(split(name, '/'), [](const std::string& part) {
        return (intake::is_tool_file(part) && part != ".timelimit") || part == "Thumbs.db";
    });
}

// Returns the names. Symbolic links are made last, once every folder is there, so that nothing is
// ever written through one. A hard link is the file itself, wherever the archive first had that.
std::set<std::string> unpack(const fs::path& archive, const fs::path& folder) try {
    using Kind = intake::ArchiveEntry::Kind;
    std::set<std::string> names;
    std::map<fs::path, fs::path> links;
    intake::ArchiveReader reader(archive);
    while (const std::optional<intake::ArchiveEntry> entry = reader.next()) {
        if (entry->escapes) {
            throw InputError({archive}, entry->name + " lies outside the archive's folder",
                             "Make the archive again, from the package's folder.");
        }
        if (entry->kind == Kind::folder || is_package_litter(entry->name)) continue;
        if (entry->kind == Kind::special || !names.insert(entry->name).second) {
            throw InputError({archive.native() + "/" + entry->name},
                             "this is no plain file, or the archive holds it twice", "Remove it.");
        }
        const fs::path file = folder / entry->name;
        make_folders(file.parent_path());
        if (entry->kind != Kind::file) {
            const fs::path twin = folder / entry->target;
            if (entry->kind != Kind::hard_link) {
                links[file] = entry->target;
            } else if (links.contains(twin)) {
                links[file] = links[twin];
            } else if (!names.contains(entry->target) || link(twin.c_str(), file.c_str()) != 0) {
                throw InputError({archive.native() + "/" + entry->name},
                                 "this link leads to no file of the archive", "Remove it.");
            }
            continue;
        }
        const Descriptor out(open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
        if (!out) throw_errno("unpack " + entry->name);
        reader.stream([&](std::string_view piece) { out.write_all(piece, file); });
    }
    for (const auto& [path, target] : links) {
        if (symlink(target.c_str(), path.c_str()) != 0) throw_errno("unpack " + path.native());
    }
    return names;
} catch (const Fault& fault) {
    if (fault.kind() == FaultKind::disk_full) throw;
    throw InputError({archive}, fault.what(), "Unpack it, and give the folder.");
}

// Of the folders that hold a problem.yaml, the one that is the package.
std::string choose_root(const std::set<std::string>& files, const fs::path& path) {
    if (files.contains("problem.yaml")) return "";
    std::vector<std::string> folders;
    for (const std::string& file : files) {
        if (base_name(file) == "problem.yaml") folders.push_back(fs::path(file).parent_path());
    }
    if (folders.empty()) {
        throw InputError({path}, "there is no problem.yaml, so this is not a Kattis package",
                         "Give the folder that holds problem.yaml, or an archive of it.");
    }
    if (folders.size() == 1) return folders.front();
    throw InputError({path}, "this holds several packages: " + shorten(join(folders, ", "), 200),
                     "Give the folder of one of them.");
}

// Whether a file there can have a part in the exercise. A broken link anywhere else does no harm.
bool is_needed(const std::string& name) {
    const std::vector<std::string> parts = split(name, '/');
    if (parts[0] == "data")
        return parts.size() == 1 || parts[1] == "sample" || parts[1] == "secret" ||
               parts[1].ends_with(".yaml");
    return std::ranges::count(split_words("problem.yaml .timelimit domjudge-problem.ini statement "
                                          "problem_statement include "
                                          "output_validator output_validators static_validator"),
                              parts[0]) > 0;
}

// Why an entry of `folder`, which lies in `root`, cannot be read; null if it can.
const char* obstacle_to(const fs::path& entry, const fs::path& folder, const fs::path& root) {
    std::error_code error;
    const fs::path real = fs::canonical(entry, error);
    if (!error && !is_within(real, root)) return "this link leads out of the package";
    if (error ? error == std::errc::too_many_symbolic_link_levels : is_within(folder, real))
        return "this link leads in a circle";
    if (error) return "this link leads to no file of the package";
    return fs::is_directory(real) || fs::is_regular_file(real) ? nullptr : "this is no plain file";
}

}  // namespace

Package::Package(const fs::path& path) {
    std::error_code error;
    std::set<std::string> names;
    if (fs::is_directory(path, error)) {
        if (fs::exists(path / "problem.yaml", error)) names.insert("problem.yaml");
        for (const fs::path& inner : list_folder(path)) {
            if (fs::exists(inner / "problem.yaml", error))
                names.insert(inner.filename() / "problem.yaml");
        }
    } else {
        names = unpack(path, unpacked_.emplace().path());
    }
    const std::string root = choose_root(names, path);
    for (const std::string& name : names) {
        if (!root.empty() && !is_within(name, root))
            left_out_.push_back(name + ": it lies beside the package");
    }
    label_ = (path / root / "problem.yaml").parent_path();
    root_ = fs::canonical((unpacked_ ? unpacked_->path() : path) / root);
    add_folder(root_, "");
    problem_ = read_problem(bytes("problem.yaml"), where("problem.yaml").file);
}

// An unreadable folder is an error, since its cases would be missing from the exercise.
void Package::add_folder(const fs::path& folder, const std::string& prefix) {
    constexpr std::size_t most_files = intake::ArchiveLimits{}.entries;
    constexpr int deepest_folder = 32;
    if (access(folder.c_str(), R_OK | X_OK) != 0)
        throw InputError(where(prefix), "this folder cannot be read", "Check its permissions.");
    for (const fs::path& entry : list_folder(folder)) {
        throw_if_interrupted();
        const std::string name = prefix + to_nfc(decode_text(entry.filename().native()));
        if (is_package_litter(name)) continue;
        if (++visited_ > most_files || std::ranges::count(name, '/') > deepest_folder) {
            throw InputError(where(name), "the package is too large or too deep",
                             fmt::format("Keep to {} files, and {} levels of folders.", most_files,
                                         deepest_folder));
        }
        if (base_name(name).starts_with('-')) {
            left_out_.push_back(name + ": the format ignores a name that starts with a dash");
        } else if (const char* obstacle = obstacle_to(entry, folder, root_)) {
            if (is_needed(name))
                throw InputError(where(name), obstacle,
                                 "Put a copy of the file in its place, or remove it.");
            left_out_.push_back(name + ": " + obstacle);
        } else if (fs::is_directory(entry)) {
            add_folder(fs::canonical(entry), name + "/");
        } else {
            files_[name] = fs::canonical(entry);
        }
    }
}

std::vector<std::string> Package::files_in(const std::string& folder) const {
    const std::string prefix = folder.empty() ? "" : folder + "/";
    std::vector<std::string> names;
    for (auto at = files_.lower_bound(prefix); at != files_.end() && at->first.starts_with(prefix);
         ++at)
        names.push_back(at->first);
    return names;
}

std::set<std::string> Package::children(const std::string& folder) const {
    std::set<std::string> names;
    for (const std::string& file : files_in(folder))
        names.insert(file.substr(0, file.find('/', folder.size() + 1)));
    return names;
}

std::string Package::bytes(const std::string& file) {
    throw_if_interrupted();
    if (!has(file)) throw InputError(where(file), "this file is missing", "Add it.");
    accounted_.insert(file);
    std::string content;
    try {
        content = read_file(origin(file));
    } catch (const Fault& fault) {
        throw InputError(where(file), fault.what(), "Check the file's permissions.");
    }
    if (content.starts_with("version https://git-lfs.")) {
        throw InputError(where(file), "this is a Git LFS pointer, not the file itself",
                         "Run `git lfs pull` in the package's repository.");
    }
    // Without support for links, Git and some archivers store the target's name as the content.
    if (content.size() < 256 && has((fs::path(file).parent_path() / content).lexically_normal())) {
        throw InputError(where(file), "this was a link, and now holds only the name " + content,
                         "Get the package again in a way that keeps links, such as its zip.");
    }
    return content;
}

std::string Package::text(const std::string& file) {
    std::string content = clean_text(bytes(file));
    for (const auto& [name, value] : problem_.constants)
        content = replace_all(content, "{{" + name + "}}", value);
    return content;
}

void Package::leave_out(const std::string& name, const std::string& reason) {
    left_out_.push_back(name + ": " + reason);
    accounted_.insert(name);
    for (const std::string& file : files_in(name)) accounted_.insert(file);
}

std::vector<std::string> Package::left_out() const {
    std::map<std::string, std::vector<std::string>> unread;  // By folder.
    for (const auto& entry : files_) {
        const std::string& file = entry.first;
        if (!accounted_.contains(file))
            unread[file.substr(0, file.rfind('/') + 1)].push_back(base_name(file));
    }
    std::vector<std::string> lines = left_out_;
    for (const auto& [folder, names] : unread)
        lines.push_back(folder + (names.size() == 1 ? names[0] : "{" + join(names, ", ") + "}"));
    return lines;
}

std::string base_name(const std::string& name) {
    return name.substr(name.rfind('/') + 1);
}

std::string unique_name(const std::string& wanted, std::set<std::string>& taken) {
    std::string name = wanted;
    for (int number = 2; !taken.insert(name).second; ++number)
        name = fmt::format("{}-{}", wanted, number);
    return name;
}

}  // namespace grader::authoring::kattis
