#include "sandbox/call_filter.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <memory>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace grader::sandbox {
namespace {

// Stands for the process's own id, which is not known when the filter is compiled.
constexpr std::uint32_t own_pid_marker = 0x7e57ab1e;

// Left out on purpose, since Landlock does not cover them: sockets, chmod, utimensat, and
// kill and prlimit of others. setsid and setpgid escape a group kill, memfd_create escapes the
// memory count, prctl could clear the parent-death signal, and a link could lead the grader astray.
constexpr std::string_view plain_calls = R"(
    read write readv writev pread64 pwrite64 lseek close dup dup2 dup3 ftruncate fsync fdatasync
    fstat stat lstat newfstatat statx access faccessat faccessat2 readlink readlinkat getcwd
    getdents64 unlink unlinkat rename renameat renameat2 umask fadvise64 pipe pipe2
    creat preadv pwritev mkdir mkdirat rmdir chdir fchdir statfs fstatfs
    brk munmap mremap mprotect madvise msync mincore
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait sigaltstack
    restart_syscall pause alarm setitimer getitimer poll ppoll select pselect6
    clock_gettime clock_getres gettimeofday time times nanosleep clock_nanosleep
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu arch_prctl
    getpid gettid getppid getuid geteuid getgid getegid getrusage getrlimit
    uname sysinfo getrandom execve exit exit_group)";
constexpr std::string_view forking_calls = "fork vfork wait4 waitid";

class FilterBuilder {
public:
    void add(const std::string& call, std::initializer_list<scmp_arg_cmp> conditions = {},
             std::uint32_t action = SCMP_ACT_ALLOW) {
        const int number = seccomp_syscall_resolve_name(call.c_str());
        if (number < 0) return;  // Not on this architecture.
        errno =
            -seccomp_rule_add_array(context_.get(), action, number,
                                    static_cast<unsigned>(conditions.size()), conditions.begin());
        if (errno != 0) throw_errno("filter the system call " + call);
    }

    std::string compile() {
        // A plain list, which loads faster than a search tree, with the busiest calls first.
        for (const int call : {SCMP_SYS(read), SCMP_SYS(write), SCMP_SYS(writev), SCMP_SYS(futex)})
            seccomp_syscall_priority(context_.get(), call, UINT8_MAX);
        const Descriptor file = Descriptor::in_memory();
        if (seccomp_export_bpf(context_.get(), file.get()) != 0) {
            throw_errno("compile the system call filter");
        }
        return file.read_all();
    }

private:
    std::unique_ptr<void, decltype(&seccomp_release)> context_{seccomp_init(SCMP_ACT_ERRNO(EPERM)),
                                                               seccomp_release};
};

constexpr scmp_arg_cmp argument_is(unsigned index, scmp_datum_t value) {
    return {index, SCMP_CMP_EQ, value, 0};
}

constexpr scmp_arg_cmp argument_bits(unsigned index, scmp_datum_t mask, scmp_datum_t value) {
    return {index, SCMP_CMP_MASKED_EQ, mask, value};
}

// Before ABI 3, Landlock lets O_TRUNC empty a file that is not opened for writing.
void allow_open(FilterBuilder& builder, const std::string& call, unsigned flags) {
    builder.add(call, {argument_bits(flags, O_TRUNC, 0)});
    builder.add(call, {argument_bits(flags, O_ACCMODE, O_WRONLY)});
    builder.add(call, {argument_bits(flags, O_ACCMODE, O_RDWR)});
}

// An event loop, such as Python's, wakes itself through a pair of connected sockets. Those of a
// stream are a pipe by another name: they can reach no address.
void allow_event_loops(FilterBuilder& builder) {
    constexpr scmp_datum_t type_bits = 0xf;
    builder.add("socketpair", {argument_is(0, AF_UNIX), argument_bits(1, type_bits, SOCK_STREAM)});
    for (const std::string& call :
         split_words("getsockname epoll_create1 epoll_ctl epoll_wait epoll_pwait"))
        builder.add(call);
    // No loop needs urgent data, and the kernel's code for it has let programs out of sandboxes.
    for (const char* call : {"sendto", "recvfrom"})
        builder.add(call, {argument_bits(3, MSG_OOB, 0)});
    builder.add("ioctl", {argument_is(1, FIONBIO)});
}

// Never SIGKILL: a run that dies of it was killed by the machine, and is not graded.
void allow_own_signals(FilterBuilder& builder) {
    const scmp_arg_cmp own = argument_is(0, own_pid_marker);
    builder.add("tgkill", {own, {2, SCMP_CMP_LT, SIGKILL, 0}});
    for (const int number : {SIGUSR1, SIGSEGV, SIGUSR2, SIGALRM, SIGTERM, __SIGRTMIN}) {
        builder.add("tgkill", {own, argument_is(2, static_cast<scmp_datum_t>(number))});
    }
}

}  // namespace

CallFilter::CallFilter(Role role, bool may_fork, bool may_truncate) {
    FilterBuilder builder;
    for (const std::string& call : split_words(plain_calls)) builder.add(call);
    allow_open(builder, "open", 1);
    allow_open(builder, "openat", 2);
    if (may_truncate) builder.add("truncate");
    allow_own_signals(builder);
    allow_event_loops(builder);
    // Raising the stack limit is a habit. Lowering the CPU limit would pass for the machine's
    // SIGKILL.
    builder.add("prlimit64", {argument_is(0, 0), argument_is(2, 0)});
    builder.add("prlimit64", {argument_is(0, 0), argument_is(1, RLIMIT_STACK)});
    builder.add("prlimit64", {argument_is(0, 0), argument_is(1, RLIMIT_CORE)});  // Sanitizers do.
    // F_SETOWN and F_SETLEASE, which lie above these, could signal or block another process.
    builder.add("fcntl", {{1, SCMP_CMP_LE, F_SETFL, 0}});
    builder.add("fcntl", {argument_is(1, F_DUPFD_CLOEXEC)});
    builder.add("ioctl", {{1, SCMP_CMP_NE, FIONBIO, 0}}, SCMP_ACT_ERRNO(ENOTTY));
    // For std::filesystem::copy_file, which then copies with read and write. No mode is changed.
    builder.add("fchmod", {}, SCMP_ACT_ERRNO(0));
    for (const char* call : {"sendfile", "copy_file_range"})
        builder.add(call, {}, SCMP_ACT_ERRNO(ENOSYS));
    // Its flags are out of a filter's sight; on ENOSYS the C library falls back to clone.
    builder.add("clone3", {}, SCMP_ACT_ERRNO(ENOSYS));
    if (role == Role::program) {
        // It would be refused anyway, and malloc's null pointer would then pass for a plain crash.
        builder.add("mmap", {{1, SCMP_CMP_GT, largest_allocation.count, 0}}, SCMP_ACT_KILL_PROCESS);
        builder.add("mmap", {{1, SCMP_CMP_LE, largest_allocation.count, 0}});
    } else {
        builder.add("mmap");
    }
    if (role == Role::toolchain) builder.add("fallocate");
    if (role == Role::toolchain || may_fork) {
        for (const std::string& call : split_words(forking_calls)) builder.add(call);
        builder.add("clone", {argument_bits(0, CLONE_NEWUSER | CLONE_PARENT, 0)});
    } else {
        builder.add("clone", {argument_bits(0, CLONE_THREAD, CLONE_THREAD)});
    }
    const std::string bytes = builder.compile();
    // The kernel would work out the answer for each of its calls beforehand, which is a tenth of a
    // short run. It leaves that alone once the filter has loaded an argument.
    code_ = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args))};
    code_.resize(1 + bytes.size() / sizeof(sock_filter));
    std::memcpy(&code_[1], bytes.data(), bytes.size());
    for (std::size_t i = 0; i < code_.size(); ++i) {
        if (code_[i].k == own_pid_marker) own_pid_places_.push_back(i);
    }
}

void CallFilter::enforce() {
    for (const std::size_t i : own_pid_places_) code_[i].k = static_cast<std::uint32_t>(getpid());
    const sock_fprog program{static_cast<unsigned short>(code_.size()), code_.data()};
    if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0) throw_errno("use seccomp");
}

}  // namespace grader::sandbox
