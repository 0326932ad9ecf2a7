#include "tools/authoring/kattis/package.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "course/intake/archive.hpp"
#include "course/intake/submission_files.hpp"

namespace grader::authoring::importing {
namespace {

constexpr std::size_t most_files = intake::ArchiveLimits{}.entries;
constexpr int most_link_hops = 40;
constexpr std::size_t deepest_folder = 32;

/// A file on disk, or else a link's target.
struct ListedFile {
    fs::path file;
    std::string target;
};
using Listing = std::map<std::string, ListedFile>;

bool is_package_litter(const std::string& name) {
    return std::ranges::any_of(split(name, '/'), [](const std::string& part) {
        return (intake::is_tool_file(part) && part != ".timelimit") || part == "Thumbs.db";
    });
}

template <class Map>
std::vector<std::string> names_under(const Map& map, const std::string& folder) {
    const std::string prefix = folder.empty() ? "" : folder + "/";
    std::vector<std::string> names;
    for (auto at = map.lower_bound(prefix); at != map.end() && at->first.starts_with(prefix); ++at)
        names.push_back(at->first);
    return names;
}

[[noreturn]] void fail_special(const Location& where) {
    throw InputError(where, "this is not a file, a folder or a link", "Remove it.");
}

// Entries are stored under numbers, so their names never reach the file system.
Listing list_archive(const fs::path& path, const fs::path& scratch) {
    using Kind = intake::ArchiveEntry::Kind;
    Listing listing;
    intake::ArchiveReader reader(path);
    while (const std::optional<intake::ArchiveEntry> entry = reader.next()) {
        const Location where{path.native() + "/" + entry->name};
        if (entry->escapes) {
            throw InputError({path}, entry->name + " lies outside the archive's folder",
                             "Make the archive again, from the package's folder.");
        }
        if (entry->kind == Kind::folder || is_package_litter(entry->name)) continue;
        if (entry->kind == Kind::special) fail_special(where);
        ListedFile stored{.target = entry->target};
        if (entry->kind == Kind::hard_link) {
            if (!listing.contains(entry->target))
                throw InputError(where, "this link leads to no file of the package", "Remove it.");
            stored = listing.at(entry->target);
        } else if (entry->kind == Kind::file) {
            stored.file = scratch / std::to_string(listing.size());
            const Descriptor out(open(stored.file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
            if (!out) throw_errno("write " + stored.file.native());
            reader.stream([&](std::string_view piece) { out.write_all(piece, stored.file); });
        }
        if (!listing.emplace(entry->name, stored).second)
            throw InputError(where, "the archive holds this name twice", "Make it again.");
    }
    return listing;
}

// An unreadable folder is an error, since its cases would be missing from the exercise.
void list_files(const fs::path& root, const fs::path& folder, Listing& listing) {
    throw_if_interrupted();
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        const std::string name =
            to_nfc(decode_text(entry.path().lexically_relative(root).native()));
        if (is_package_litter(name)) continue;
        if (entry.is_symlink()) {
            fs::path target = fs::read_symlink(entry);
            if (target.is_absolute()) target = target.lexically_relative(fs::canonical(folder));
            listing[name].target = to_nfc(decode_text(target.native()));
        } else if (entry.is_directory()) {
            list_files(root, entry, listing);
        } else {
            if (!entry.is_regular_file()) fail_special({entry.path()});
            listing[name].file = entry.path();
        }
    }
    if (error) throw InputError({folder}, error.message(), "Check the folder's permissions.");
}

// Of the folders that hold a problem.yaml, the one that is the package.
std::string choose_root(const std::vector<std::string>& folders, const fs::path& path) {
    if (folders.empty()) {
        throw InputError({path}, "there is no problem.yaml, so this is not a Kattis package",
                         "Give the folder that holds problem.yaml, or an archive of it.");
    }
    if (std::ranges::count(folders, "") > 0) return "";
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

// The format has tools ignore these.
bool starts_with_dash(const std::string& name) {
    return name.starts_with('-') || contains(name, "/-");
}

class LinkFollower {
public:
    LinkFollower(Listing listing, std::string label, std::vector<std::string>& left_out)
        : listing_(std::move(listing)), label_(std::move(label)), left_out_(left_out) {}

    std::map<std::string, fs::path> files() {
        add_folder("", "", 0);
        return std::move(files_);
    }

private:
    [[noreturn]] void fail(const std::string& link, const std::string& cause) const {
        throw InputError({label_ + "/" + link}, "this link " + cause,
                         "Put a copy of the file in its place, or remove it.");
    }

    // Part by part, since `..` after a link to a folder starts from where that link leads.
    std::string resolve(const std::string& link, int& hops) const {
        const std::string& target = listing_.at(link).target;
        if (++hops > most_link_hops) fail(link, "leads in a circle");
        if (target.starts_with('/')) fail(link, "leads out of the package");
        fs::path at = fs::path(link).parent_path();
        for (const std::string& part : split(target, '/')) {
            if (part.empty() || part == ".") continue;
            if (part == ".." && at.empty()) fail(link, "leads out of the package");
            at = part == ".." ? at.parent_path() : at / part;
            const auto found = listing_.find(at);
            if (found != listing_.end() && found->second.file.empty()) at = resolve(at, hops);
        }
        return at;
    }

    void add_folder(const std::string& folder, const std::string& prefix, std::size_t depth) {
        for (const std::string& name : names_under(listing_, folder)) {
            const std::string seen_as =
                prefix + name.substr(folder.empty() ? 0 : folder.size() + 1);
            if (++visited_ > most_files || std::ranges::count(seen_as, '/') > int{deepest_folder}) {
                throw InputError({label_ + "/" + name}, "the package is too large or too deep",
                                 fmt::format("Keep to {} files, and {} levels of folders.",
                                             most_files, deepest_folder));
            }
            if (starts_with_dash(seen_as)) {
                left_out_.push_back(seen_as +
                                    ": the format ignores a name that starts with a dash");
                continue;
            }
            try {
                add_entry(name, seen_as, depth);
            } catch (const InputError& error) {
                if (is_needed(seen_as) || visited_ > most_files) throw;
                left_out_.push_back(seen_as + ": " + error.diagnostics().front().cause);
            }
        }
    }

    void add_entry(const std::string& name, const std::string& seen_as, std::size_t depth) {
        int hops = 0;
        const std::string real = listing_.at(name).file.empty() ? resolve(name, hops) : name;
        if (listing_.contains(real)) {
            files_[seen_as] = listing_.at(real).file;
        } else if (real.empty() || name.starts_with(real + "/") || depth > deepest_folder) {
            fail(name, "leads in a circle");
        } else if (names_under(listing_, real).empty()) {
            fail(name, "leads to no file of the package");
        } else {
            add_folder(real, seen_as + "/", depth + 1);
        }
    }

    Listing listing_;
    std::string label_;
    std::vector<std::string>& left_out_;
    std::map<std::string, fs::path> files_;
    std::size_t visited_ = 0;
};

}  // namespace

Package::Package(const fs::path& path) {
    std::error_code error;
    std::vector<std::string> candidates;
    std::string root;
    Listing listing;
    if (fs::is_directory(path, error)) {
        if (fs::exists(path / "problem.yaml", error)) candidates.emplace_back();
        for (const fs::path& inner : list_folder(path)) {
            if (fs::exists(inner / "problem.yaml", error)) candidates.push_back(inner.filename());
        }
        root = choose_root(candidates, path);
        list_files(path / root, path / root, listing);
    } else {
        const Listing all = list_archive(path, unpacked_.emplace().path());
        for (const auto& entry : all) {
            if (base_name(entry.first) == "problem.yaml")
                candidates.push_back(fs::path(entry.first).parent_path());
        }
        root = choose_root(candidates, path);
        const std::string prefix = root.empty() ? "" : root + "/";
        for (const auto& [name, stored] : all) {
            if (name.starts_with(prefix)) {
                listing[name.substr(prefix.size())] = stored;
            } else {
                left_out_.push_back(name + ": it lies beside the package");
            }
        }
    }
    label_ = (path / root / "problem.yaml").parent_path();
    files_ = LinkFollower(std::move(listing), label_, left_out_).files();
    problem_ = kattis::read_problem(bytes("problem.yaml"), where("problem.yaml").file);
}

std::vector<std::string> Package::files_in(const std::string& folder) const {
    return names_under(files_, folder);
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

}  // namespace grader::authoring::importing
