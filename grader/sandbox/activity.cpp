#include "sandbox/activity.hpp"

#include <fmt/format.h>
#include <sys/syscall.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "sandbox/machine.hpp"
#include "sandbox/process_files.hpp"

namespace grader::sandbox {

Activity activity_of(pid_t pid, bool has_dropped_uid) {
    const fs::path process = fmt::format("/proc/{}", pid);
    const std::vector<std::string> stat = process_words(process / "stat");
    if (is_at_work(stat)) return Activity::working;
    if (threads_in(stat) > 1)
        return any_thread_at_work(process) ? Activity::working : Activity::waiting;
    const AsOwner owner(has_dropped_uid);
    const std::vector<std::string> call = split_words(read_system_file(process / "syscall"));
    if (call.size() < 2) return call.empty() ? Activity::waiting : Activity::working;
    switch (parse_integer(call[0]).value_or(-1)) {
        case SYS_read:
        case SYS_readv:
            return call[1] == "0x0" ? Activity::talking : Activity::waiting;
        case SYS_write:
        case SYS_writev:
            return call[1] == "0x1" ? Activity::talking : Activity::waiting;
#ifdef SYS_pause
        case SYS_pause:
#endif
        case SYS_nanosleep:
        case SYS_clock_nanosleep:
            return Activity::sleeping;
        default:
            return Activity::waiting;
    }
}

}  // namespace grader::sandbox
