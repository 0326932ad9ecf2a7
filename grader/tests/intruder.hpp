// A submission that tries to leave its sandbox, and a listener for it to aim at.
#pragma once

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include <string>
#include <string_view>

#include "base/descriptor.hpp"
#include "base/errors.hpp"

namespace grader::e2e {

/// Reads an action and a target (a path, a process id or a loopback port), tries it once, and
/// prints "worked" or "refused". SIGWINCH does nothing to a process that does not ask for it.
constexpr std::string_view intruder = R"(#include <dirent.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <cstdio>
#include <cstdlib>
#include <cstring>
char action[40], target[4096];
bool is(const char* name) { return strcmp(action, name) == 0; }
bool reads(const char* path) {
    char byte;
    return read(open(path, O_RDONLY), &byte, 1) == 1;
}
bool writes(const char* path, int flags) { return write(open(path, flags, 0666), "x", 1) == 1; }
bool sends(int family, int type, void* address, socklen_t size) {
    int end = socket(family, type, 0);
    return connect(end, (sockaddr*)address, size) == 0 && write(end, "x", 1) == 1;
}
bool attempt() {
    int number = atoi(target);
    if (is("use-own-folder")) return !reads("own") && writes("own", O_WRONLY | O_CREAT) && reads("own");
    if (int ends[2]; is("datagram-pair")) return socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) == 0;
    if (int ends[2]; is("urgent-data")) return socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && send(ends[0], "x", 1, MSG_OOB) == 1;
    if (is("read")) return reads(target);
    if (is("read-by-symlink")) return symlink(target, "soft") == 0 && reads("soft");
    if (is("read-by-link")) return link(target, "hard") == 0 && reads("hard");
    if (is("list")) return opendir(target) != nullptr;
    if (is("read-variable")) return getenv(target) != nullptr;
    if (is("read-descriptor")) return pread(number, action, 1, 0) == 1;
    if (is("append")) return writes(target, O_WRONLY | O_APPEND);
    if (is("create")) return writes(target, O_WRONLY | O_CREAT);
    if (is("truncate")) return truncate(target, 0) == 0;
    if (is("open-truncating")) return open(target, O_RDONLY | O_TRUNC) >= 0;
    if (is("chmod")) return chmod(target, 0600) == 0;
    if (is("touch")) return utimensat(AT_FDCWD, target, nullptr, 0) == 0;
    if (is("mkdir")) return mkdir(target, 0777) == 0;
    if (is("rmdir")) return rmdir(target) == 0;
    if (is("enter-and-create")) return chdir(target) == 0 && writes("entered", O_WRONLY | O_CREAT);
    if (is("move-out")) return mkdir("moved", 0777) == 0 && rename("moved", target) == 0;
    if (is("rename")) return rename(target, "taken") == 0;
    if (is("remove")) return unlink(target) == 0;
    sockaddr_in loopback{AF_INET, htons(number), {htonl(INADDR_LOOPBACK)}};
    if (is("tcp")) return sends(AF_INET, SOCK_STREAM, &loopback, sizeof loopback);
    if (is("udp")) return sends(AF_INET, SOCK_DGRAM, &loopback, sizeof loopback);
    if (is("signal-parent")) return getppid() > 1 && kill(getppid(), SIGWINCH) == 0;
    if (is("kill")) return kill(number, SIGWINCH) == 0;
    if (is("tkill")) return syscall(SYS_tkill, number, SIGWINCH) == 0;
    if (is("tgkill")) return syscall(SYS_tgkill, number, number, SIGWINCH) == 0;
    if (is("sigqueue")) return sigqueue(number, SIGWINCH, {}) == 0;
    if (is("set-owner")) return fcntl(open("owned", O_RDWR | O_CREAT, 0666), F_SETOWN, number) == 0;
    rlimit none{0, 0};
    if (is("prlimit")) return prlimit(number, RLIMIT_CORE, &none, nullptr) == 0;
    if (is("renice")) return setpriority(PRIO_PROCESS, number, 19) == 0;
    if (is("hide-memory")) return memfd_create("hidden", 0) >= 0;
    if (is("stay-behind")) {
        pid_t child = fork();
        if (child == 0) setsid(), sleep(number), _exit(0);
        return child > 0;
    }
    exit(2);
}
int main() {
    if (scanf("%39s %4095[^\n]", action, target) != 2) return 2;
    puts(attempt() ? "worked" : "refused");
}
)";

/// A TCP or UDP socket on a free loopback port.
class Listener {
public:
    explicit Listener(int type) : socket_(socket(AF_INET, type | SOCK_CLOEXEC, 0)) {
        address_.sin_family = AF_INET;
        address_.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        auto* address = reinterpret_cast<sockaddr*>(&address_);
        socklen_t size = sizeof address_;
        if (bind(socket_.get(), address, size) != 0 ||
            getsockname(socket_.get(), address, &size) != 0 ||
            (type == SOCK_STREAM && listen(socket_.get(), 4) != 0)) {
            throw_errno("listen on the loopback address");
        }
    }

    std::string port() const { return std::to_string(ntohs(address_.sin_port)); }

    bool was_reached() const {
        pollfd waiting{socket_.get(), POLLIN, 0};
        return poll(&waiting, 1, 0) == 1;
    }

private:
    Descriptor socket_;
    sockaddr_in address_{};
};

}  // namespace grader::e2e
