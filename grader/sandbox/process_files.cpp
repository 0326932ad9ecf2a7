#include "sandbox/process_files.hpp"

#include <sys/fsuid.h>
#include <unistd.h>

#include <algorithm>

#include "base/text.hpp"
#include "sandbox/machine.hpp"
#include "sandbox/wire.hpp"

namespace grader::sandbox {

AsOwner::AsOwner(bool has_dropped_uid) : has_dropped_uid_(has_dropped_uid) {
    if (!has_dropped_uid_) return;
    setfsgid(unprivileged_id);
    setfsuid(unprivileged_id);
}

AsOwner::~AsOwner() {
    if (!has_dropped_uid_) return;
    setfsuid(geteuid());
    setfsgid(getegid());
}

std::vector<std::string> process_words(const fs::path& file) {
    const std::string text = read_system_file(file);
    return split_words(text.substr(text.rfind(')') + 1));
}

std::int64_t figure_at(const std::vector<std::string>& words, std::size_t index) {
    return index < words.size() ? parse_integer(words[index]).value_or(0) : 0;
}

bool is_at_work(const std::vector<std::string>& stat) {
    return !stat.empty() && (stat[0] == "R" || stat[0] == "D");
}

bool has_started_program(const std::vector<std::string>& stat) {
    constexpr std::int64_t forked_without_exec = 0x40;  // The kernel's PF_FORKNOEXEC.
    return (figure_at(stat, 6) & forked_without_exec) == 0;
}

bool any_thread_at_work(const fs::path& process) {
    return std::ranges::any_of(list_folder(process / "task"), [](const fs::path& thread) {
        return is_at_work(process_words(thread / "stat"));
    });
}

Bytes page_tables_of(const fs::path& process) {
    const std::string status = read_system_file(process / "status");
    const std::size_t at = std::min(status.find("\nVmPTE:"), status.size());
    return kib(static_cast<std::uint64_t>(figure_at(split_words(status.substr(at)), 1)));
}

std::int64_t threads_in(const std::vector<std::string>& stat) {
    return figure_at(stat, 17);
}

}  // namespace grader::sandbox
