// Measuring one run against its limits, from just after the fork until it has been reaped.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>

#include "sandbox/disk_watch.hpp"
#include "sandbox/wire.hpp"

namespace grader::sandbox {

/// Waiting for the other side of a conversation is excused.
enum class Sleep { counts, is_excused };

class RunMonitor {
public:
    RunMonitor(pid_t pid, const Job& job, DiskWatch& disk)
        : pid_(pid), job_(job), command_(job.request.command), disk_(disk) {}

    std::chrono::milliseconds poll_interval() const;
    pid_t pid() const { return pid_; }
    bool has_exited() const;
    /// At the last look.
    Duration cpu() const { return last_.cpu; }
    /// In all, on top of its limit.
    void allow_more_time(Duration more) { more_time_ = more; }

    /// To be called once in each poll interval.
    std::optional<Ending> broken_limit(Sleep sleep = Sleep::counts);

    /// Kills whatever is left of the run.
    Usage reap(std::optional<Ending> broken) const;

private:
    using Clock = std::chrono::steady_clock;

    struct Reading {
        Clock::time_point time = Clock::now();
        Duration cpu{};
        Duration machine_busy{};
    };

    void count_sleep(const Reading& now, bool is_asleep, Sleep sleep);
    bool has_passed_output_limit() const;
    std::optional<Ending> broken_limit_on_memory(pid_t process);

    pid_t pid_;
    const Job& job_;
    const Command& command_;
    DiskWatch& disk_;
    Reading start_;
    Reading last_ = start_;
    std::optional<Reading> half_way_;  // To its time limit. Most runs never pay for this reading.
    Duration asleep_{};
    Duration excused_{};
    Duration more_time_{};
    Bytes peak_;
    bool had_threads_ = false;
};

}  // namespace grader::sandbox
