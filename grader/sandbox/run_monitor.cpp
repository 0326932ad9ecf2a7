#include "sandbox/run_monitor.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "base/files.hpp"
#include "base/text.hpp"
#include "sandbox/machine.hpp"
#include "sandbox/process_files.hpp"

namespace grader::sandbox {
namespace {

using std::chrono::duration_cast;

Duration cpu_time_of(pid_t pid) {
    clockid_t clock = 0;
    timespec time{};
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &time) != 0) return {};
    return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec / 1000);
}

// The processes that a run has forked. They cannot leave its session, even as orphans.
struct Offspring {
    std::vector<pid_t> ids;
    Duration cpu{};
    bool any_at_work = false;
};

Offspring offspring_of(pid_t leader) {
    Offspring found;
    for (const fs::path& process : list_folder("/proc")) {
        const auto pid = static_cast<pid_t>(parse_integer(process.filename().native()).value_or(0));
        if (pid == 0 || pid == leader || getsid(pid) != leader) continue;
        found.ids.push_back(pid);
        if (found.ids.size() > most_processes) break;
        found.cpu += cpu_time_of(pid);
        found.any_at_work |= is_at_work(process_words(process / "stat"));
    }
    return found;
}

Duration duration_of(timeval time) {
    return std::chrono::seconds(time.tv_sec) + Duration(time.tv_usec);
}

}  // namespace

std::chrono::milliseconds RunMonitor::poll_interval() const {
    return std::chrono::milliseconds(command_.role == Role::toolchain ? 200 : 5);
}

bool RunMonitor::has_exited() const {
    siginfo_t info{};
    waitid(P_PID, static_cast<id_t>(pid_), &info, WEXITED | WNOHANG | WNOWAIT);
    return info.si_pid != 0;
}

bool RunMonitor::has_passed_output_limit() const {
    return job_.output && job_.output.size() > command_.limits.output;
}

// A program that is asleep and has not run since the last look slept all that while. If it has run,
// and we were kept waiting ourselves, most of the while may have been its wait for a CPU.
void RunMonitor::count_sleep(const Reading& now, bool is_asleep, Sleep sleep) {
    const auto interval = duration_cast<Duration>(now.time - last_.time);
    if (is_asleep)
        (sleep == Sleep::counts ? asleep_ : excused_) +=
            now.cpu == last_.cpu ? interval : std::min<Duration>(interval, 2 * poll_interval());
    last_ = now;
}

std::optional<Ending> RunMonitor::broken_limit_on_memory(pid_t process) {
    const Limits& limits = command_.limits;
    const fs::path files = fmt::format("/proc/{}", process);
    const std::vector<std::string> pages = process_words(files / "statm");
    const auto size_at = [&](std::size_t index) {
        return Bytes{static_cast<std::uint64_t>(figure_at(pages, index) * getpagesize())};
    };
    peak_ = std::max(peak_, size_at(1));
    if (peak_ > limits.memory) return Ending::memory_limit;
    if (command_.role == Role::toolchain || size_at(0) <= limits.memory + spare_address_space)
        return std::nullopt;
    // Stopped here, since a stack that the kernel refuses would look like any other crash.
    if (command_.role == Role::program && size_at(0) > address_space_for(limits))
        return had_threads_ ? Ending::thread_limit : Ending::memory_limit;
    if (page_tables_of(files) > limits.memory) return Ending::memory_limit;
    return std::nullopt;
}

std::optional<Ending> RunMonitor::broken_limit(Sleep sleep) {
    const Limits& limits = command_.limits;
    const fs::path process = fmt::format("/proc/{}", pid_);
    const std::vector<std::string> stat = process_words(process / "stat");
    const std::int64_t threads = threads_in(stat);
    had_threads_ |= threads > 1;
    const Offspring offspring = command_.may_fork ? offspring_of(pid_) : Offspring();
    if (offspring.ids.size() > most_processes) return Ending::process_limit;
    std::vector<pid_t> processes = offspring.ids;
    if (has_started_program(stat)) processes.push_back(pid_);
    for (const pid_t one : processes) {
        if (const std::optional<Ending> broken = broken_limit_on_memory(one)) return broken;
    }
    if (has_passed_output_limit() || disk_.has_passed_quota(processes)) return Ending::output_limit;

    // A compiler waits for its tools, and has no other reason to sleep.
    const bool is_asleep = command_.role != Role::toolchain && !is_at_work(stat) &&
                           !offspring.any_at_work && (threads <= 1 || !any_thread_at_work(process));
    const Reading now{.cpu = cpu_time_of(pid_) + offspring.cpu};
    count_sleep(now, is_asleep, sleep);
    if (!half_way_ && now.cpu > limits.time / 2)
        half_way_ = {now.time, now.cpu, busy_time_of_machine()};

    if (now.cpu > scaled(limits.time, command_.overtime) + more_time_) return Ending::cpu_limit;
    if (threads > most_threads) return Ending::thread_limit;
    // Only the program's own time counts, so no load can bring it to this limit.
    const Duration wall_limit = wall_limit_for(limits.time);
    if (asleep_ + std::min(now.cpu, limits.time) > wall_limit) return Ending::wall_limit;
    // A run that the machine has left waiting this long says nothing of the program.
    const Duration longest_wait = 20 * (wall_limit + more_time_) + std::chrono::minutes(1);
    if (now.time - start_.time - excused_ > longest_wait) return Ending::starved;
    return std::nullopt;
}

Usage RunMonitor::reap(std::optional<Ending> broken) const {
    const Limits& limits = command_.limits;
    const Clock::time_point end = Clock::now();
    kill(pid_, SIGKILL);  // It may not have its own group yet.
    kill(-pid_, SIGKILL);
    int status = 0;
    rusage used{};
    wait4(pid_, &status, 0, &used);
    while (waitpid(-pid_, nullptr, 0) > 0) continue;

    Usage usage{WIFEXITED(status) ? Ending::exited : Ending::signalled,
                WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status),
                std::max(duration_of(used.ru_utime) + duration_of(used.ru_stime),
                         command_.may_fork ? last_.cpu : Duration{}),
                std::max(peak_, kib(static_cast<std::uint64_t>(used.ru_maxrss)))};
    usage.waited = std::max(
        duration_cast<Duration>(end - start_.time) - asleep_ - excused_ - usage.cpu, Duration{});
    if (half_way_ && end > half_way_->time) {
        const Duration others =
            busy_time_of_machine() - half_way_->machine_busy - (usage.cpu - half_way_->cpu);
        usage.other_cpus = std::chrono::duration<double>(others) / (end - half_way_->time);
    }
    disk_.finish(usage);
    if (usage.memory > limits.memory || usage.died_of(SIGSYS)) {  // See largest_allocation.
        usage.ending = Ending::memory_limit;
    } else if (usage.died_of(SIGXFSZ) || usage.passed_quota || has_passed_output_limit()) {
        usage.ending = Ending::output_limit;
    } else if (usage.cpu > limits.time + more_time_) {
        usage.ending = Ending::cpu_limit;
    } else if (broken) {
        usage.ending = *broken;
    }
    return usage;
}

}  // namespace grader::sandbox
