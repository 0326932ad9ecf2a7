// Starting a child, and what it does between fork and exec.
#pragma once

#include "sandbox/call_filter.hpp"
#include "sandbox/wire.hpp"

namespace grader::sandbox {

struct ChildPipes {
    int log;
    int setup_errors;  // Closed by exec, so that a program cannot pose as our fault.
};

/// A child that confines itself and becomes the job's program. `filter` is null without seccomp.
pid_t start_child(const Job& job, CallFilter* filter, ChildPipes pipes);

}  // namespace grader::sandbox
