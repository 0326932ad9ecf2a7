#include "base/entry.hpp"

#include <fcntl.h>

#include <csignal>
#include <cstdio>

#include "base/errors.hpp"
#include "base/interrupt.hpp"

namespace grader {

int run_as_main(const std::function<int()>& work) {
    // A closed standard stream would lend its number to one of our files, and an ignored SIGCHLD
    // would lose our children's status.
    for (int fd = 0; fd <= 2; ++fd) {
        if (fcntl(fd, F_GETFD) < 0) open("/dev/null", O_RDWR);
    }
    std::signal(SIGCHLD, SIG_DFL);
    catch_interrupts();
    try {
        return work();
    } catch (const Interrupted&) {
        die_by_interrupt();
    } catch (const InputError& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", to_string(Diagnostic{{}, error.what()}).c_str());
        return 3;
    }
}

}  // namespace grader
