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
#include "sandbox/child_process.hpp"
#include "sandbox/conversation.hpp"
#include "sandbox/file_rules.hpp"
#include "sandbox/wire.hpp"

namespace grader::sandbox {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int grader_socket = 0;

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
        const Request& request = job.request;
        CallFilter* filter = filter_for(request.command, request.mechanisms);
        if (request.interactor) {
            return hold_conversation(job, filter,
                                     filter_for(request.interactor->command, request.mechanisms),
                                     {child_events_.get(), grader_socket});
        }
        ChildProcess child(job, filter);
        return child.finish(wait_for(child.monitor(), child.log()));
    }

private:
    CallFilter* filter_for(const Command& command, const Mechanisms& mechanisms) {
        if (!mechanisms.seccomp) return nullptr;
        const bool may_truncate = !mechanisms.landlock || file_rules_cover_truncate();
        return &filters_
                    .try_emplace({command.role, command.may_fork, may_truncate}, command.role,
                                 command.may_fork, may_truncate)
                    .first->second;
    }

    // Returns when the program has exited or broken a limit, or the grader has gone.
    std::optional<Ending> wait_for(RunMonitor& watch, LogReader& log) const {
        const std::chrono::milliseconds interval = watch.poll_interval();
        std::array<pollfd, 3> waits = {{{child_events_.get(), POLLIN, 0},
                                        {log.descriptor(), POLLIN, 0},
                                        {grader_socket, POLLIN, 0}}};
        for (auto next_look = Clock::now() + interval;;) {
            poll(waits.data(), waits.size(), static_cast<int>(interval.count()));
            if (waits[0].revents != 0) {
                signalfd_siginfo event{};
                std::ignore = read(child_events_.get(), &event, sizeof event);
                if (watch.has_exited()) return std::nullopt;
            }
            if (waits[1].revents != 0) log.pull();
            if (waits[2].revents != 0) return std::nullopt;
            if (Clock::now() < next_look) continue;
            if (const std::optional<Ending> broken = watch.broken_limit()) return broken;
            next_look = Clock::now() + interval;
        }
    }

    Descriptor child_events_;
    std::map<std::tuple<Role, bool, bool>, CallFilter> filters_;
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
