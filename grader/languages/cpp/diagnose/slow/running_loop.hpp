// Which loop a program was going round when it was stopped.
#pragma once

#include "languages/cpp/diagnose/slow/counted_program.hpp"

namespace grader::cpp {

struct RunningLoop {
    LineCount head;
    bool is_bounded = false;  // It counts up to a constant, or goes through a container.
};

/// Of the loops that went round between the two stops of one run, the one with the fewest rounds,
/// which is the outermost. Absent if none did, as in a recursion.
std::optional<RunningLoop> running_loop(const std::vector<SourceFile>& sources,
                                        const CountedRun& earlier, const CountedRun& later);

}  // namespace grader::cpp
