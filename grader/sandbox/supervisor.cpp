#include "sandbox/supervisor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <map>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "sandbox/child.hpp"
#include "sandbox/run_monitor.hpp"
#include "sandbox/wire.hpp"

namespace grader::sandbox {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int grader_socket = 0;

struct Pipe {
    Pipe() {
        std::array<int, 2> ends{};
        if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno("make a pipe");
        reader = Descriptor(ends[0]);
        writer = Descriptor(ends[1]);
        fcntl(reader.get(), F_SETFL, O_NONBLOCK);
    }

    Descriptor reader;
    Descriptor writer;
};

// Keeps the start, where a compiler's first error is, and the end, where a crash report is.
class LogReader {
public:
    /// One read; false when nothing was waiting.
    bool pull(const Descriptor& from) {
        std::array<char, 16384> block;
        const ssize_t count = read(from.get(), block.data(), block.size());
        if (count <= 0) return false;
        text_.append(block.data(), static_cast<std::size_t>(count));
        if (text_.size() > 2 * half) {
            text_.erase(half, text_.size() - 2 * half);
            cut_ = true;
        }
        return true;
    }

    std::string finish(const Descriptor& from) {
        // Bounded, since without seccomp a process can outlive the run and keep writing.
        for (int reads = 0; reads < 64 && pull(from);) ++reads;
        if (cut_) text_.insert(half, "\n[...]\n");
        return std::move(text_);
    }

private:
    static constexpr std::size_t half = kib(32).count;
    std::string text_;
    bool cut_ = false;
};

class Supervisor {
public:
    Supervisor() {
        sigset_t child_ended{};
        sigaddset(&child_ended, SIGCHLD);
        sigprocmask(SIG_SETMASK, &child_ended, nullptr);
        child_events_ = Descriptor(signalfd(-1, &child_ended, SFD_CLOEXEC | SFD_NONBLOCK));
        if (!child_events_) throw_errno("watch child processes");
    }

    Reply run(const Job& job) {
        const Role role = job.request.command.role;
        const bool may_fork = job.request.command.may_fork;
        CallFilter* filter =
            job.request.mechanisms.seccomp
                ? &filters_.try_emplace({role, may_fork}, role, may_fork).first->second
                : nullptr;
        const Pipe log;
        const Pipe errors;
        // vfork would be cheaper, but the program would inherit our peak memory.
        const pid_t pid = fork();
        if (pid < 0) throw_errno("start a process");
        if (pid == 0) become_program(job, filter, {log.writer.get(), errors.writer.get()});

        RunMonitor watch(pid, job);
        LogReader log_reader;
        const std::optional<Ending> broken = wait_for(watch, log.reader, log_reader);
        const Usage usage = watch.reap(broken);
        return {usage, log_reader.finish(log.reader), LogReader().finish(errors.reader)};
    }

private:
    // Returns when the program has exited or broken a limit, or the grader has gone.
    std::optional<Ending> wait_for(RunMonitor& watch, const Descriptor& log,
                                   LogReader& log_reader) const {
        const std::chrono::milliseconds interval = watch.poll_interval();
        std::array<pollfd, 3> waits = {
            {{child_events_.get(), POLLIN, 0}, {log.get(), POLLIN, 0}, {grader_socket, POLLIN, 0}}};
        for (auto next_look = Clock::now() + interval;;) {
            poll(waits.data(), waits.size(), static_cast<int>(interval.count()));
            if (waits[0].revents != 0) {
                signalfd_siginfo event{};
                std::ignore = read(child_events_.get(), &event, sizeof event);
                if (watch.has_exited()) return std::nullopt;
            }
            if (waits[1].revents != 0) log_reader.pull(log);
            if (waits[2].revents != 0) return std::nullopt;
            if (Clock::now() < next_look) continue;
            if (const std::optional<Ending> broken = watch.broken_limit()) return broken;
            next_look = Clock::now() + interval;
        }
    }

    Descriptor child_events_;
    std::map<std::pair<Role, bool>, CallFilter> filters_;
};

// Nothing that the user's shell left open, ignored or masked may reach a program.
void shed_inheritance() {
    setsid();  // Out of reach of the terminal's Ctrl-C; the grader closes the socket instead.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    umask(022);
    for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
    for (const fs::path& entry : list_folder("/proc/self/fd")) {
        const auto fd = static_cast<int>(parse_integer(entry.filename().native()).value_or(0));
        if (fd > 0) close(fd);
    }
    for (int fd = 1; fd <= 3; ++fd) open("/dev/null", O_RDWR | O_CLOEXEC);
}

}  // namespace

int supervise() {
    shed_inheritance();
    Supervisor supervisor;
    while (const std::optional<Job> job = receive_job(grader_socket)) {
        Reply reply;
        try {
            reply = supervisor.run(*job);
        } catch (const Fault& fault) {
            reply.setup_error = fault.what();
        }
        send_reply(grader_socket, reply);
    }
    return 0;
}

}  // namespace grader::sandbox
