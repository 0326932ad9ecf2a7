#include "sandbox/disk_watch.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "base/errors.hpp"
#include "sandbox/process_files.hpp"

namespace grader::sandbox {
namespace {

using Amount = DiskWatch::Amount;

// Within this and deepest_folders, every tool can still remove a tree by its paths.
constexpr std::size_t longest_inner_path = 2048;

constexpr std::int64_t signed_count(Bytes size) {
    return static_cast<std::int64_t>(size.count);
}

// Calls `visit` with the open folder and the name of each entry.
void for_each_entry(int parent, const char* name, const auto& visit) {
    const int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR* entries = folder < 0 ? nullptr : fdopendir(folder);
    if (entries == nullptr) return;
    while (const dirent* entry = readdir(entries)) {
        const std::string_view own = entry->d_name;
        if (own != "." && own != "..") visit(folder, entry->d_name);
    }
    closedir(entries);
}

struct Tally : Amount {
    std::uint64_t stamp = 0;  // Any write alters it.
    bool is_too_deep = false;
    dev_t disk = 0;

    void add(const struct stat& status) {
        bytes += std::max<std::int64_t>(status.st_blocks * 512, status.st_size);
        ++entries;
        stamp += static_cast<std::uint64_t>(status.st_mtim.tv_sec + status.st_mtim.tv_nsec +
                                            status.st_size);
    }

    void add_tree(int parent, const char* name, int depth = 0, std::size_t length = 0) {
        struct stat status {};
        if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0) return;
        add(status);
        disk = status.st_dev;
        const bool is_folder = S_ISDIR(status.st_mode);
        is_too_deep |= (is_folder && depth > deepest_folders) || length > longest_inner_path;
        if (!is_folder || is_too_deep) return;
        // A folder that its owner may not list would hide what is in it.
        if ((status.st_mode & S_IRWXU) != S_IRWXU)
            fchmodat(parent, name, (status.st_mode & ACCESSPERMS) | S_IRWXU, 0);
        for_each_entry(parent, name, [&](int folder, const char* inner) {
            add_tree(folder, inner, depth + 1, length + std::string_view(inner).size() + 1);
        });
    }

    // Those that are open and have no name, as tmpfile() makes them.
    void add_nameless_files(const std::vector<pid_t>& processes, bool has_dropped_uid) {
        const AsOwner owner(has_dropped_uid);
        std::set<ino_t> seen;
        const auto add_if_nameless = [&](int descriptors, const char* number) {
            struct stat status {};
            if (fstatat(descriptors, number, &status, 0) == 0 && status.st_nlink == 0 &&
                status.st_dev == disk && seen.insert(status.st_ino).second)
                add(status);
        };
        for (const pid_t pid : processes)
            for_each_entry(AT_FDCWD, fmt::format("/proc/{}/fd", pid).c_str(), add_if_nameless);
    }
};

Tally tally_of(const fs::path& folder) {
    Tally tally;
    tally.add_tree(AT_FDCWD, folder.c_str());
    return tally;
}

// Each inner folder is moved to the top before it is emptied, so no depth is too great.
void empty_folder(const fs::path& path) {
    const Descriptor top(open(path.c_str(), O_PATH | O_CLOEXEC));
    std::vector<std::string> pending = {"."};
    while (!pending.empty()) {
        const std::string name = std::move(pending.back());
        pending.pop_back();
        for_each_entry(top.get(), name.c_str(), [&](int folder, const char* inner) {
            if (unlinkat(folder, inner, 0) == 0 || errno != EISDIR) return;
            fchmodat(folder, inner, S_IRWXU, 0);
            pending.push_back(name == "." ? inner : random_name());
            renameat(folder, inner, top.get(), pending.back().c_str());
        });
        unlinkat(top.get(), name.c_str(), AT_REMOVEDIR);
    }
}

}  // namespace

// Claiming the space is the only test that also sees a quota of the user's.
void require_room_in(const fs::path& folder, Bytes size) {
    const fs::path probe = folder / random_name();
    const Descriptor file(open(probe.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    if (file) {
        unlink(probe.c_str());
        struct statvfs volume {};
        const bool is_short = fstatvfs(file.get(), &volume) == 0 && volume.f_blocks > 0 &&
                              volume.f_bavail * volume.f_frsize < size.count;
        errno = is_short ? ENOSPC : posix_fallocate(file.get(), 0, static_cast<off_t>(size.count));
        if (errno == 0) return;
    }
    throw_errno("find " + to_string(size) + " of room in TMPDIR");
}

// A compiler writes only a few files, each within its limit, and is tried again alone.
DiskWatch::DiskWatch(const Request& request)
    : request_(request),
      is_on_(request.command.role != Role::toolchain && !request.command.arguments.empty()) {
    if (!is_on_) return;
    const Tally tally = tally_of(request.command.folder);
    given_ = {tally.bytes, tally.entries};
    first_stamp_ = tally.stamp;
    // Most runs end sooner, and are looked at only then.
    next_look_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(12);
    note_free_space();
}

void DiskWatch::note_free_space() {
    struct statvfs volume {};
    if (statvfs(request_.command.folder.c_str(), &volume) != 0) return;
    const auto note = [&](std::int64_t Amount::*part, std::uint64_t free) {
        const auto spare = static_cast<std::int64_t>(std::min<std::uint64_t>(free, unlimited / 2));
        least_free_.*part = std::min(least_free_.*part, spare);
        least_room_.*part = std::min(least_room_.*part, spare + now_.*part);
    };
    // A file system that sets no limit gives its size as 0.
    if (volume.f_blocks > 0) note(&Amount::bytes, volume.f_bavail * volume.f_frsize);
    if (volume.f_files > 0) note(&Amount::entries, volume.f_favail);
}

void DiskWatch::look(const std::vector<pid_t>& processes) {
    Tally tally = tally_of(request_.command.folder);
    if (!processes.empty()) tally.add_nameless_files(processes, request_.mechanisms.drop_uid);
    now_ = {std::max<std::int64_t>(tally.bytes - given_.bytes, 0),
            std::max<std::int64_t>(tally.entries - given_.entries, 0)};
    peak_ = {std::max(peak_.bytes, now_.bytes), std::max(peak_.entries, now_.entries)};
    has_written_ |= tally.stamp != first_stamp_;
    has_passed_quota_ |= tally.is_too_deep || now_.entries > most_files ||
                         now_.bytes > signed_count(disk_quota_for(request_.command.limits));
    note_free_space();
}

bool DiskWatch::has_passed_quota(const std::vector<pid_t>& processes) {
    const auto start = std::chrono::steady_clock::now();
    if (!is_on_ || start < next_look_) return false;
    look(processes);
    // By the entries and not by the clock, which a busy machine would stretch.
    next_look_ = start + Duration(10) * (given_.entries + now_.entries);
    return has_passed_quota_;
}

// A write that fails leaves no trace, so this goes by what was free. Between two looks, a run may
// have written as much again as it was seen to hold, and a neighbour may have used up its quota.
Room DiskWatch::room() const {
    const Limits& limits = request_.command.limits;
    const std::int64_t quota = signed_count(disk_quota_for(limits));
    const std::int64_t one_file = has_written_ ? signed_count(std::min(limits.output, mib(64))) : 1;
    if (least_room_.bytes < std::clamp(2 * peak_.bytes, one_file, quota) ||
        least_room_.entries < std::clamp<std::int64_t>(2 * peak_.entries, 1, most_files))
        return Room::lacking;
    try {
        if (has_written_ && now_.bytes < one_file)
            require_room_in(request_.command.folder,
                            {static_cast<std::uint64_t>(one_file - now_.bytes)});
    } catch (const Fault&) {
        return Room::lacking;
    }
    const bool is_tight = least_free_.bytes < (has_written_ ? quota + signed_count(mib(256))
                                                            : signed_count(mib(1))) ||
                          least_free_.entries < (has_written_ ? most_files : most_files / 10);
    return is_tight ? Room::tight : Room::ample;
}

void DiskWatch::finish(Usage& usage) {
    if (!is_on_) return;
    look({});
    usage.passed_quota = has_passed_quota_;
    usage.room = has_passed_quota_ ? Room::ample : room();
    // At once, since the next run may be one that is repeated for want of this room.
    if (has_passed_quota_ || usage.room == Room::lacking) empty_folder(request_.command.folder);
}

}  // namespace grader::sandbox
