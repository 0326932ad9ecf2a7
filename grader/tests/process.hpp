// Starting a program from a test, on the kinds of machine that the grader meets.
#pragma once

#include <grp.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "base/descriptor.hpp"
#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::e2e {

using Json = nlohmann::json;
using Args = std::vector<std::string>;

constexpr uid_t nobody = 65534;

inline bool is_root() {
    return geteuid() == 0;
}

inline bool has_landlock() {
    constexpr unsigned ask_version = 1;
    return syscall(SYS_landlock_create_ruleset, nullptr, 0, ask_version) > 0;
}

/// Who runs a program, and what the kernel offers it.
struct Host {
    bool ordinary_user = false;  // Root becomes `nobody`; anyone else is ordinary already.
    bool hide_landlock = false;
};

struct Launch {
    std::map<std::string, std::string> env;
    fs::path folder;
    std::string input;
    Args wrapper;  // A command that runs the program, such as `prlimit --stack=1000000`.
};

struct Outcome {
    int exit_code = -1;  // -1 after a signal.
    int signal = 0;
    std::string out;
    std::string err;

    /// Standard output, which must be one JSON value.
    Json json() const {
        if (!Json::accept(out)) throw std::runtime_error("not JSON:\n" + out + "stderr:\n" + err);
        return Json::parse(out);
    }

    friend std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
        return stream << "exit " << outcome.exit_code << ", signal " << outcome.signal
                      << "\nstdout:\n"
                      << printable(outcome.out) << "\nstderr:\n"
                      << printable(outcome.err);
    }
};

/// Polls until `condition` holds. The patience only keeps a failing test from hanging.
template <class Condition>
bool eventually(Condition condition, std::chrono::seconds patience = std::chrono::seconds(120)) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return true;
}

/// The names, by id, of the living processes under this test. Process adopts orphans, so one that
/// outlives its parent is still listed.
inline std::map<pid_t, std::string> descendants() {
    std::multimap<pid_t, std::pair<pid_t, std::string>> children;
    for (const fs::path& entry : list_folder("/proc")) {
        if (!is_digit(entry.filename().string().front())) continue;
        const std::string stat = read_system_file(entry / "stat");  // "id (name) state parent ..."
        const std::size_t name_end = stat.rfind(')');
        if (name_end == std::string::npos) continue;
        const std::size_t name_start = stat.find('(') + 1;
        const Args fields = split_words(stat.substr(name_end + 1));
        if (fields.at(0) == "Z" || fields.at(0) == "X") continue;
        const std::string name = stat.substr(name_start, name_end - name_start);
        children.emplace(std::stoi(fields.at(1)), std::pair(std::stoi(stat), name));
    }
    std::map<pid_t, std::string> found;
    for (std::vector<pid_t> parents{getpid()}; !parents.empty();) {
        auto [child, end] = children.equal_range(parents.back());
        parents.pop_back();
        for (; child != end; ++child) {
            if (found.insert(child->second).second) parents.push_back(child->second.first);
        }
    }
    return found;
}

/// A program in a process group of its own, as a shell starts it. Killed if never waited for.
class Process {
public:
    Process(Args command, const Launch& launch, Host host = {}) {
        command.insert(command.begin(), launch.wrapper.begin(), launch.wrapper.end());
        Args environment;
        for (const auto& [name, value] : launch.env) {
            environment.push_back(join({name, value}, "="));
        }
        // Through these, scripts/sanitize collects the reports of every process that a test starts.
        for (const char* name : {"ASAN_OPTIONS", "UBSAN_OPTIONS"}) {
            const char* value = std::getenv(name);
            if (value != nullptr && !launch.env.contains(name))
                environment.push_back(join({name, value}, "="));
        }
        const std::vector<char*> argv = c_strings(command);
        const std::vector<char*> envp = c_strings(environment);
        const Descriptor input = Descriptor::in_memory(launch.input);
        prctl(PR_SET_CHILD_SUBREAPER, 1);
        id_ = fork();
        if (id_ < 0) throw_errno("fork");
        if (id_ > 0) return;
        dup2(input.get(), STDIN_FILENO);
        dup2(out_.get(), STDOUT_FILENO);
        dup2(err_.get(), STDERR_FILENO);
        if (set_up(launch, host)) execvpe(argv[0], argv.data(), envp.data());
        perror(argv[0]);
        _exit(127);
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() {
        if (status_) return;
        signal(SIGKILL);
        waitpid(id_, nullptr, 0);
    }

    pid_t id() const { return id_; }
    void signal(int number) const { kill(id_, number); }
    /// A terminal sends SIGINT to the whole group.
    void press_ctrl_c() const { kill(-id_, SIGINT); }

    /// Its standard output so far.
    std::string printed() const { return out_.read_all(); }

    bool has_ended() {
        int status = 0;
        if (!status_ && waitpid(id_, &status, WNOHANG) == id_) status_ = status;
        return status_.has_value();
    }

    Outcome wait() {
        if (!eventually([this] { return has_ended(); })) {
            throw std::runtime_error("the program hangs; stderr:\n" + err_.read_all());
        }
        const int status = status_.value_or(0);
        return {.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1,
                .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
                .out = out_.read_all(),
                .err = err_.read_all()};
    }

private:
    static std::vector<char*> c_strings(Args& strings) {
        std::vector<char*> pointers(strings.size() + 1);
        for (std::size_t i = 0; i < strings.size(); ++i) pointers[i] = strings[i].data();
        return pointers;
    }

    static bool set_up(const Launch& launch, Host host) {
        // A test that runs in the background inherits an ignored SIGINT.
        for (const int number : {SIGINT, SIGTERM, SIGHUP}) std::signal(number, SIG_DFL);
        if (setpgid(0, 0) != 0) return false;
        if (!launch.folder.empty() && chdir(launch.folder.c_str()) != 0) return false;
        if (host.ordinary_user && is_root() && !become_nobody()) return false;
        return !host.hide_landlock || hide_landlock();
    }

    static bool become_nobody() {
        return setgroups(0, nullptr) == 0 && setgid(nobody) == 0 && setuid(nobody) == 0;
    }

    /// Answers as a kernel without Landlock does.
    static bool hide_landlock() {
        std::array<sock_filter, 4> rules{{
            {BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)},
            {BPF_JMP | BPF_JEQ | BPF_K, 0, 1, SYS_landlock_create_ruleset},
            {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | ENOSYS},
            {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW},
        }};
        const sock_fprog filter{rules.size(), rules.data()};
        return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
               prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
    }

    Descriptor out_ = Descriptor::in_memory();
    Descriptor err_ = Descriptor::in_memory();
    pid_t id_ = -1;
    std::optional<int> status_;
};

}  // namespace grader::e2e
