// Running a program against its interactor, and settling which of them failed first.
//
// That goes by cause and not by the clock. If the program fails, the interactor still reads all
// that was written before. Should it reject that, the rejection came first. Should it ask for more,
// it is stopped and has no verdict.
#pragma once

#include "sandbox/call_filter.hpp"
#include "sandbox/wire.hpp"

namespace grader::sandbox {

/// What the supervisor waits on besides the pipes.
struct SupervisorEvents {
    int child_ended = -1;  // A signalfd.
    int grader_gone = -1;
};

/// The job's output gets the transcript. The filters are null without seccomp.
Reply hold_conversation(const Job& job, CallFilter* program_filter, CallFilter* interactor_filter,
                        SupervisorEvents events);

}  // namespace grader::sandbox
