// Which loop a program was going round when it was stopped.
#pragma once

#include "languages/cpp/diagnose/slow/counted_program.hpp"

namespace grader::cpp {

struct RunningLoop {
    LineCount line;
    bool is_bounded = false;  // It counts up to a constant, or goes through a container.
};

/// The outermost loop that went round in the second half of the run, which takes another run to
/// learn. Absent if none did, as in a recursion.
std::optional<RunningLoop> running_loop(const CountedProgram& program, const judge::CaseRun& plain,
                                        const CountedRun& stopped);

}  // namespace grader::cpp
