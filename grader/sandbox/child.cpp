#include "sandbox/child.hpp"

#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "base/errors.hpp"
#include "sandbox/file_rules.hpp"

namespace grader::sandbox {
namespace {

void must(long status, const char* action) {
    if (status < 0) throw_errno(action);
}

// The supervisor keeps 0 to 3 taken, so no source here can be overwritten by an earlier dup2.
void connect_descriptors(const Job& job, int log) {
    const bool on_3 = job.request.command.channel == Channel::descriptor_3;
    must(dup2(job.input.get(), 0), "connect the input");
    must(dup2(on_3 ? log : job.output.get(), 1), "connect the output");
    must(dup2(log, 2), "connect the log");
    if (on_3) must(dup2(job.output.get(), 3), "connect the result");
}

// An inherited hard limit lowers ours, but not below what a right program may need.
void set_limit(decltype(RLIMIT_AS) resource, rlim_t wanted, rlim_t needed, const char* name) {
    rlimit limit{};
    getrlimit(resource, &limit);
    if (limit.rlim_max < needed) {
        throw Fault(FaultKind::sandbox, std::string("the inherited limit on ") + name +
                                            " (see ulimit -Ha) is below what the run needs");
    }
    limit.rlim_cur = limit.rlim_max = std::min(wanted, limit.rlim_max);
    must(setrlimit(resource, &limit), "set a resource limit");
}

void set_limits(const Command& command) {
    const Limits& limits = command.limits;
    const auto seconds =
        static_cast<rlim_t>(std::chrono::ceil<std::chrono::seconds>(limits.time).count());
    // The supervisor stops a program first; it cannot see the toolchain's children.
    const bool watched = command.role != Role::toolchain;
    const rlim_t space = (watched ? address_space_for(limits) * 2 : limits.memory).count;
    // The kernel counts more coarsely than we do, so its limit lies well beyond ours.
    set_limit(RLIMIT_CPU, watched ? 3 * seconds + 60 : seconds * 5 / 4, seconds, "CPU time");
    set_limit(RLIMIT_STACK, limits.stack.count, 0, "stack size");
    // One byte more, so that reaching the limit and passing it can be told apart.
    set_limit(RLIMIT_FSIZE, limits.output.count + 1, watched ? limits.output.count + 1 : 0,
              "file size");
    set_limit(RLIMIT_NOFILE, 256, 0, "open files");
    set_limit(RLIMIT_CORE, 0, 0, "core size");
    // Last, since this process may be past the limit already, and can then allocate nothing more.
    if (command.role == Role::program || command.role == Role::toolchain) {
        set_limit(RLIMIT_AS, space, watched ? limits.memory.count : 0, "address space");
    }
}

void drop_privileges(bool drop_uid) {
    if (drop_uid) {
        must(setgroups(0, nullptr), "drop groups");
        must(setresgid(unprivileged_id, unprivileged_id, unprivileged_id), "change group");
        must(setresuid(unprivileged_id, unprivileged_id, unprivileged_id), "change user");
    } else {  // Root in a user namespace may have no other uid to take.
        __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
        std::array<__user_cap_data_struct, 2> none{};
        syscall(SYS_capset, &header, none.data());
    }
    // After the uid, whose change clears it.
    must(prctl(PR_SET_PDEATHSIG, SIGKILL), "tie the run to its supervisor");
    must(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "give up privileges");
}

void confine(const Request& request, CallFilter* filter) {
    const Mechanisms& mechanisms = request.mechanisms;
    must(chdir(request.command.folder.c_str()), "enter the scratch folder");
    const Descriptor rules = mechanisms.landlock ? make_file_rules(request.command) : Descriptor();
    if (mechanisms.jail) must(chroot("../.."), "enter the jail");
    if (!request.command.subfolder.empty())
        must(chdir(request.command.subfolder.c_str()), "enter the working folder");
    // Best effort: it makes a stray read repeatable, and old sanitizers need it.
    personality(ADDR_NO_RANDOMIZE);
    drop_privileges(mechanisms.drop_uid);
    if (rules) enforce_file_rules(rules);
    set_limits(request.command);
    if (filter != nullptr) filter->enforce();
}

// Tries what each mechanism should forbid, and what none should.
bool confinement_holds(const Mechanisms& mechanisms) {
    const bool reads_outside = open("/proc/self/status", O_RDONLY) >= 0;
    const bool has_sockets = socket(AF_UNIX, SOCK_DGRAM, 0) >= 0;
    const bool writes_inside = open("probe", O_WRONLY | O_CREAT, 0600) >= 0;
    return writes_inside && !(reads_outside && (mechanisms.landlock || mechanisms.jail)) &&
           !(has_sockets && mechanisms.seccomp);
}

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

std::vector<std::string> environment_for(const Command& command) {
    // A program that takes its locale from here prints wide text as UTF-8, as the answers are.
    std::vector<std::string> environment = {
        "PATH=/usr/bin:/bin", command.role == Role::toolchain ? "LC_ALL=C" : "LC_ALL=C.UTF-8",
        "TMPDIR=."};
    environment.insert(environment.end(), command.environment.begin(), command.environment.end());
    return environment;
}

void execute(const std::vector<char*>& arguments, const std::vector<char*>& environment) {
    // A supervisor being spawned can hold a freshly written program open for a moment.
    for (int attempt = 0; attempt < 200; ++attempt) {
        execve(arguments[0], arguments.data(), environment.data());
        if (errno != ETXTBSY) break;
        usleep(5000);
    }
    throw_errno(std::string("start ") + arguments[0]);
}

// It may share the supervisor's memory, where all that it allocated would stay.
[[noreturn]] void become_program(const Job& job, CallFilter* filter, ChildPipes pipes,
                                 const std::vector<char*>& arguments,
                                 const std::vector<char*>& environment) {
    try {
        must(setsid(), "start a session");
        sigset_t none{};
        sigprocmask(SIG_SETMASK, &none, nullptr);
        connect_descriptors(job, pipes.log);
        confine(job.request, filter);
        if (job.request.command.arguments.empty()) {
            _exit(confinement_holds(job.request.mechanisms) ? 0 : 1);
        }
        execute(arguments, environment);
    } catch (const std::exception& error) {
        std::ignore = write(pipes.setup_errors, error.what(), std::strlen(error.what()));
    }
    _exit(127);
}

}  // namespace

pid_t start_child(const Job& job, CallFilter* filter, ChildPipes pipes) {
    const Command& command = job.request.command;
    const std::vector<std::string> variables = environment_for(command);
    const std::vector<char*> environment = c_strings(variables);
    const std::vector<char*> arguments = c_strings(command.arguments);
    // Sharing our memory saves a sixth of a short run, but our peak then counts as the child's. So
    // a program that is held to the exercise's own limit gets a copy.
    // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    const pid_t pid = command.role == Role::program ? fork() : vfork();
    if (pid == 0) become_program(job, filter, pipes, arguments, environment);
    // NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    if (pid < 0) throw_errno("start a process");
    return pid;
}

}  // namespace grader::sandbox
