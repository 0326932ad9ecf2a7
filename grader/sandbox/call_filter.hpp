// seccomp: which system calls a confined process can make.
#pragma once

#include <linux/filter.h>

#include <vector>

#include "sandbox/command.hpp"

namespace grader::sandbox {

/// Compiled once by the supervisor, because compiling costs more than a whole launch.
class CallFilter {
public:
    /// `may_truncate` says that something else keeps truncate() from other people's files.
    CallFilter(Role role, bool may_fork, bool may_truncate);

    /// Binds the calling process, for good. For a child that is about to exec.
    void enforce();

private:
    std::vector<sock_filter> code_;
    std::vector<std::size_t> own_pid_places_;  // In `code_`.
};

}  // namespace grader::sandbox
