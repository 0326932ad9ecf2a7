// Reading a process's files under /proc.
#pragma once

#include "base/files.hpp"

namespace grader::sandbox {

/// While it lives, files are read as the user that runs programs. Root in a container may not
/// look into another user's process, but that user may.
class AsOwner {
public:
    explicit AsOwner(bool has_dropped_uid);
    AsOwner(const AsOwner&) = delete;
    AsOwner& operator=(const AsOwner&) = delete;
    ~AsOwner();

private:
    bool has_dropped_uid_;
};

/// The words of such a file, after the program's name, which may hold anything.
std::vector<std::string> process_words(const fs::path& file);
std::int64_t figure_at(const std::vector<std::string>& words, std::size_t index);

/// These take the words of `stat`.
std::int64_t threads_in(const std::vector<std::string>& stat);
/// Running, or waiting for a CPU or the disk, which is the machine's doing.
bool is_at_work(const std::vector<std::string>& stat);
/// Until then it is a copy of its supervisor, whose size is not the program's.
bool has_started_program(const std::vector<std::string>& stat);

bool any_thread_at_work(const fs::path& process);

/// Memory that the kernel spends on a process, and that is no part of its resident size.
Bytes page_tables_of(const fs::path& process);

}  // namespace grader::sandbox
