// What a process is doing at this moment, as far as /proc tells.
#pragma once

#include <sys/types.h>

namespace grader::sandbox {

enum class Activity {
    working,   // Running, or waiting for a CPU or the disk.
    talking,   // Blocked on its standard input or output.
    sleeping,  // Until a timer or a signal.
    waiting,   // For something else, or the kernel does not say.
};

/// `has_dropped_uid` says that it runs as unprivileged_id.
Activity activity_of(pid_t pid, bool has_dropped_uid);

}  // namespace grader::sandbox
