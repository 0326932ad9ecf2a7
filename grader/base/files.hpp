// Whole files and scratch folders. Failures throw Fault.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/descriptor.hpp"

namespace grader {

namespace fs = std::filesystem;

/// Opens a regular file; anything else is refused, so that a pipe cannot block us.
Descriptor open_file(const fs::path& path);
std::string read_file(const fs::path& path);
/// For /proc and /sys, whose files have no size. Empty if there is no such file.
std::string read_system_file(const fs::path& path);

void make_folders(const fs::path& path);
/// Creates the parent folders too.
void write_file(const fs::path& path, std::string_view bytes);
/// Writes beside `path` and renames, so that no reader sees half a file.
void write_atomically(const fs::path& path, std::string_view bytes);
void write_atomically(const fs::path& path, const Descriptor& source);
/// The same, but it is on the disk when this returns, and keeps the file's permissions. Returns
/// its new file_stamp, or writes nothing and returns nullopt if the old one is not `expected`.
std::optional<std::string> write_durably(const fs::path& path, std::string_view bytes,
                                         const std::string& expected);
/// Waits until the file or the folder is on the disk.
void flush_to_disk(const Descriptor& file, const fs::path& shown);
void flush_folder_of(const fs::path& file);
bool holds_bytes(const fs::path& file, std::string_view bytes);
/// Atomically, unless it holds these bytes already.
void write_if_changed(const fs::path& file, std::string_view bytes);
/// Whether this is one of write_atomically's temporary files, which a kill can leave behind.
bool is_draft(const fs::path& path);
/// For a path that the user chose: atomic for a plain file, but through a link, pipe or device.
void write_output(const fs::path& path, std::string_view bytes);
/// A hard link where the file system allows it, else a copy.
void link_or_copy(const fs::path& from, const fs::path& to);
/// Removes a tree without following links, also where its folders were made unreadable.
void remove_tree(const fs::path& path) noexcept;

/// The entries of a folder in name order; empty if it cannot be listed.
std::vector<fs::path> list_folder(const fs::path& folder);
/// Whether `path` is `root` or lies under it, judged by the names alone.
bool is_within(const fs::path& path, const fs::path& root);
/// A file's size and time of change, which any write alters; empty if there is no such file.
std::string file_stamp(const fs::path& path);
/// Whether we were started as `ld.so grader`, as in a handout. /proc/self/exe is then the loader.
bool started_through_loader();
/// The running program's file.
fs::path own_executable();
/// Sixteen unguessable hexadecimal digits.
std::string random_name();

/// A private folder with an unguessable name, removed with its owner.
class ScratchFolder {
public:
    /// In TMPDIR, or else /tmp.
    ScratchFolder();
    explicit ScratchFolder(const fs::path& parent, std::string_view prefix = "grader-");
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() { remove_tree(path_); }

    const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

}  // namespace grader
