#include "sandbox/tool.hpp"

#include <poll.h>
#include <unistd.h>

#include <chrono>
#include <csignal>

#include "base/errors.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "sandbox/boost_process.hpp"

namespace grader::sandbox {
namespace {

// Away from the terminal, a tool hears of Ctrl-C from us alone and cannot wait for a password.
struct OwnSession : process::detail::handler {
    template <class Executor>
    void on_exec_setup(Executor& /*unused*/) const {
        setsid();
        std::signal(SIGPIPE, SIG_DFL);
        std::signal(SIGXFSZ, SIG_DFL);
    }
};

enum class OnInterrupt { stop, carry_on };

void await_tool(process::child& child, OnInterrupt policy) {
    using std::chrono::steady_clock;
    constexpr std::chrono::seconds patience(30);
    constexpr int step_ms = 50;
    pollfd interrupt{policy == OnInterrupt::stop ? interrupt_descriptor() : -1, POLLIN, 0};
    auto deadline = policy == OnInterrupt::stop ? steady_clock::time_point::max()
                                                : steady_clock::now() + patience;
    while (child.running()) {
        if (steady_clock::now() > deadline) kill(-child.id(), SIGKILL);
        if (poll(&interrupt, 1, step_ms) <= 0) continue;
        kill(-child.id(), SIGTERM);
        interrupt.fd = -1;
        deadline = steady_clock::now() + patience;
    }
}

ToolRun start_and_await(const fs::path& program, const std::vector<std::string>& arguments,
                        OnInterrupt policy) {
    const Descriptor input = Descriptor::in_memory();
    const Descriptor output = Descriptor::in_memory();
    const Descriptor errors = Descriptor::in_memory();
    try {
        process::child child(process::exe = program.string(), process::args = arguments,
                             process::posix::fd.bind(0, input.get()),
                             process::posix::fd.bind(1, output.get()),
                             process::posix::fd.bind(2, errors.get()), OwnSession());
        await_tool(child, policy);
        return {child.exit_code() == 0, output.read_all(), errors.read_all()};
    } catch (const std::system_error& error) {
        throw Fault(FaultKind::system, "cannot run " + program.string() + ": " + error.what());
    }
}

}  // namespace

std::optional<fs::path> find_tool(const std::string& name) {
    const char* search_path = std::getenv("PATH");
    for (const std::string& folder : split(search_path != nullptr ? search_path : "", ':')) {
        const fs::path file = fs::path(folder) / name;
        std::error_code unreadable;
        if (!folder.empty() && fs::is_regular_file(file, unreadable) &&
            access(file.c_str(), X_OK) == 0)
            return fs::absolute(file);
    }
    return std::nullopt;
}

ToolRun run_tool(const fs::path& program, const std::vector<std::string>& arguments) {
    return start_and_await(program, arguments, OnInterrupt::stop);
}

ToolRun run_cleanup_tool(const fs::path& program, const std::vector<std::string>& arguments) {
    return start_and_await(program, arguments, OnInterrupt::carry_on);
}

}  // namespace grader::sandbox
