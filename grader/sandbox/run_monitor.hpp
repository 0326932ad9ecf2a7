// Measuring one run against its limits, from just after the fork until it has been reaped.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>

#include "sandbox/wire.hpp"

namespace grader::sandbox {

class RunMonitor {
public:
    RunMonitor(pid_t pid, const Job& job) : pid_(pid), job_(job), command_(job.request.command) {}

    std::chrono::milliseconds poll_interval() const;
    bool has_exited() const;

    /// To be called once in each poll interval.
    std::optional<Ending> broken_limit();

    /// Kills whatever is left of the run.
    Usage reap(std::optional<Ending> broken) const;

private:
    using Clock = std::chrono::steady_clock;

    struct Reading {
        Clock::time_point time = Clock::now();
        Duration cpu{};
        Duration machine_busy{};
    };

    void count_sleep(const Reading& now, bool is_asleep);

    pid_t pid_;
    const Job& job_;
    const Command& command_;
    Reading start_;
    Reading last_ = start_;
    std::optional<Reading> half_way_;  // To its time limit. Most runs never pay for this reading.
    Duration asleep_{};
    Bytes peak_;
};

}  // namespace grader::sandbox
