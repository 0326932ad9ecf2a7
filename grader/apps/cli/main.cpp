// The program's entry point, which turns errors into exit codes.
#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "apps/cli/subcommand.hpp"
#include "base/errors.hpp"
#include "base/interrupt.hpp"
#include "sandbox/supervisor.hpp"

namespace grader::cli {
namespace {

// A closed standard stream would lend its number to one of our files, and an ignored SIGCHLD
// would lose our children's status.
void repair_inheritance() {
    for (int fd = 0; fd <= 2; ++fd) {
        if (fcntl(fd, F_GETFD) < 0) open("/dev/null", O_RDWR);
    }
    std::signal(SIGCHLD, SIG_DFL);
}

Exit run(const std::vector<std::string>& words) {
    repair_inheritance();
    catch_interrupts();
    try {
        return dispatch(all_commands(), words);
    } catch (const Interrupted&) {
        die_by_interrupt();
    } catch (const InputError& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return Exit::bad_input;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", to_string(Diagnostic{{}, error.what()}).c_str());
        return Exit::not_graded;
    }
}

}  // namespace
}  // namespace grader::cli

int main(int argc, char** argv) {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() == 1 && words[0] == grader::sandbox::supervisor_argument)
        return grader::sandbox::supervise();
    return static_cast<int>(grader::cli::run(words));
}
