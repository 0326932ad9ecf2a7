// Deciding whose fault it is when the compiler or the linker fails, and when to try again.
//
// That is decided from exit statuses, resource use and free space, never from the log: a source can
// make a compiler say anything.
#pragma once

#include "sandbox/command.hpp"

namespace grader::cpp {

enum class StepMode {
    quick,        // With a precompiled header, if there is one.
    syntax_only,  // It writes nothing, so a full disk cannot make it fail.
    alone,        // Plain, with all other jobs paused.
};

/// The machine, as far as one step needs it. Tests have one of their own.
class StepRunner {
public:
    virtual ~StepRunner() = default;

    virtual sandbox::Run run(StepMode mode) = 0;
    /// Whether a run ended as this compiler does on a program that is plainly wrong.
    virtual bool is_rejection(const sandbox::Run& run) = 0;
    /// These throw Fault unless the last run had room, and unless a right program builds now.
    virtual void require_room() = 0;
    virtual void require_working_compiler() = 0;
    virtual void pause(Duration time) = 0;
};

struct StepOutcome {
    bool succeeded = false;  // In the runner's last run.
    std::string log;
    bool passed_limit = false;  // It failed on a limit of ours.
};

/// A failure is returned only where the sources are at fault; any other throws Fault.
/// `has_source` is false for linking. A source that `has_failed` once needs only to be confirmed.
StepOutcome run_step(StepRunner& runner, const Limits& limits, bool has_source,
                     bool has_failed = false);

}  // namespace grader::cpp
