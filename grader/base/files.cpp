#include "base/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/auxv.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <functional>

#include "base/errors.hpp"

namespace grader {
namespace {

constexpr const char* draft_prefix = ".draft-";

// `shown` is the name that the user knows, where `path` is a temporary one.
Descriptor create_file(const fs::path& path, const fs::path& shown) {
    if (path.has_parent_path()) make_folders(path.parent_path());
    Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (!file) throw_errno("write " + shown.string());
    return file;
}

bool replace_file(
    const fs::path& path, const std::function<void(const Descriptor&)>& fill,
    const std::function<bool()>& is_wanted = [] { return true; }) {
    const fs::path draft = path.parent_path() / (draft_prefix + random_name());
    try {
        fill(create_file(draft, path));
        if (!is_wanted()) {
            unlink(draft.c_str());
            return false;
        }
        if (rename(draft.c_str(), path.c_str()) != 0) throw_errno("write " + path.string());
        return true;
    } catch (const Fault&) {
        unlink(draft.c_str());
        throw;
    }
}

std::string stamp_of(const struct stat& status) {
    return fmt::format("{}:{}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

fs::path temporary_root() {
    const char* chosen = std::getenv("TMPDIR");
    return chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
}

}  // namespace

Descriptor open_file(const fs::path& path) {
    Descriptor file(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    struct stat status {};
    if (!file || fstat(file.get(), &status) != 0) throw_errno("read " + path.string());
    if (!S_ISREG(status.st_mode)) {
        throw Fault(FaultKind::system,
                    fmt::format("cannot read {}: it is not a regular file", path.string()));
    }
    return file;
}

std::string read_file(const fs::path& path) {
    return open_file(path).read_all();
}

std::string read_system_file(const fs::path& path) {
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    std::string text;
    std::array<char, 4096> block{};
    for (ssize_t count = 0; (count = read(file.get(), block.data(), block.size())) > 0;) {
        text.append(block.data(), static_cast<std::size_t>(count));
    }
    return text;
}

void make_folders(const fs::path& path) {
    std::error_code error;
    fs::create_directories(path, error);
    errno = error.value();
    if (error) throw_errno("make the folder " + path.string());
}

void write_file(const fs::path& path, std::string_view bytes) {
    create_file(path, path).write_all(bytes, path.string());
}

void write_atomically(const fs::path& path, std::string_view bytes) {
    replace_file(path, [&](const Descriptor& draft) { draft.write_all(bytes, path.string()); });
}

void write_atomically(const fs::path& path, const Descriptor& source) {
    replace_file(path,
                 [&](const Descriptor& draft) { draft.write_copy_of(source, path.string()); });
}

std::optional<std::string> write_durably(const fs::path& path, std::string_view bytes,
                                         const std::string& expected) {
    struct stat written {};
    const auto fill = [&](const Descriptor& draft) {
        if (struct stat status{}; stat(path.c_str(), &status) == 0)
            fchmod(draft.get(), status.st_mode & ALLPERMS);
        draft.write_all(bytes, path.string());
        flush_to_disk(draft, path);
        fstat(draft.get(), &written);
    };
    if (!replace_file(path, fill, [&] { return file_stamp(path) == expected; }))
        return std::nullopt;
    flush_folder_of(path);
    return stamp_of(written);
}

void flush_to_disk(const Descriptor& file, const fs::path& shown) {
    // EINVAL is a file system that has no such thing.
    if (fsync(file.get()) != 0 && errno != EINVAL) throw_errno("write " + shown.string());
}

void flush_folder_of(const fs::path& file) {
    const Descriptor folder(open(fs::absolute(file).parent_path().c_str(), O_RDONLY | O_CLOEXEC));
    if (folder) fsync(folder.get());
}

bool holds_bytes(const fs::path& file, std::string_view bytes) {
    std::error_code error;
    return fs::file_size(file, error) == bytes.size() && read_file(file) == bytes;
}

void write_if_changed(const fs::path& file, std::string_view bytes) {
    if (!holds_bytes(file, bytes)) write_atomically(file, bytes);
}

bool is_draft(const fs::path& path) {
    return path.filename().native().starts_with(draft_prefix);
}

void write_output(const fs::path& path, std::string_view bytes) {
    std::error_code error;
    const fs::file_status status = fs::symlink_status(path, error);
    if (fs::exists(status) && !fs::is_regular_file(status)) return write_file(path, bytes);
    write_atomically(path, bytes);
}

void link_or_copy(const fs::path& from, const fs::path& to) {
    if (link(from.c_str(), to.c_str()) == 0) return;
    std::error_code error;
    if (fs::equivalent(from, to, error)) return;
    unlink(to.c_str());  // Writing into an earlier link would change the file behind it.
    const Descriptor target = create_file(to, to);
    target.write_copy_of(open_file(from), to.string());
    fchmod(target.get(), static_cast<mode_t>(fs::status(from).permissions() & fs::perms::all));
}

void remove_tree(const fs::path& path) noexcept {
    std::error_code error;
    fs::remove_all(path, error);
    if (!error || !fs::is_directory(fs::symlink_status(path, error))) return;
    chmod(path.c_str(), S_IRWXU);
    for (const fs::path& entry : list_folder(path)) remove_tree(entry);
    rmdir(path.c_str());
}

std::vector<fs::path> list_folder(const fs::path& folder) {
    std::vector<fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator it(folder, error), end; !error && it != end; it.increment(error)) {
        entries.push_back(it->path());
    }
    std::ranges::sort(entries);
    return entries;
}

bool is_within(const fs::path& path, const fs::path& root) {
    const fs::path relative = path.lexically_normal().lexically_relative(root.lexically_normal());
    return !relative.empty() && *relative.begin() != "..";
}

std::string file_stamp(const fs::path& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return {};
    return stamp_of(status);
}

bool started_through_loader() {
    return getauxval(AT_BASE) == 0;
}

fs::path own_executable() {
    if (started_through_loader()) return fs::absolute(program_invocation_name);
    std::error_code error;
    return fs::read_symlink("/proc/self/exe", error);
}

std::string random_name() {
    std::uint64_t bits = 0;
    if (getrandom(&bits, sizeof bits, 0) != sizeof bits) throw_errno("draw a random name");
    return fmt::format("{:016x}", bits);
}

ScratchFolder::ScratchFolder() : ScratchFolder(temporary_root()) {}

ScratchFolder::ScratchFolder(const fs::path& parent, std::string_view prefix)
    : path_(fs::absolute(parent) / (std::string(prefix) + random_name())) {
    if (mkdir(path_.c_str(), S_IRWXU) != 0) {
        throw_errno("make a scratch folder in " + parent.string());
    }
}

}  // namespace grader
