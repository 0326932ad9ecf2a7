// What all test runners share, in C++11. It follows start.hpp, and frameworks/test_records.hpp
// reads what it writes.
//
// Records go to a descriptor of their own, each behind a token that is taken out of the environment
// before any of the student's code runs. So nothing that a program prints can pass for one.
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <initializer_list>
#include <string>
#include <typeinfo>

namespace grader_runner {
namespace {

const int record_descriptor = 200;
const std::size_t longest_field = 2000;
char token[64];
bool is_listing;

void record(const char* kind, std::initializer_list<std::string> fields = {}) {
    std::string line = std::string("\n") + token + "\t" + kind;
    for (const std::string& field : fields) {
        line += '\t';
        for (const char c : field.substr(0, longest_field))
            line += c == '\t' ? "\\t" : c == '\n' ? "\\n" : c == '\\' ? "\\\\" : std::string(1, c);
    }
    line += '\n';
    if (write(record_descriptor, line.data(), line.size()) < 0) _exit(1);
}

void record_failure(const char* file, std::size_t line, const std::string& text) {
    static int count = 0;
    if (++count <= 20) record("failure", {file != nullptr ? file : "", std::to_string(line), text});
}

// A framework's own filter takes some signs for wildcards, and ignores letter case.
bool is_another_test(const std::string& name) {
    const char* wanted = getenv("GRADER_TEST_NAME");
    return wanted != nullptr && name.substr(0, longest_field) != wanted;
}

void record_end(const std::string& test, bool has_passed) {
    record("ran", {test, has_passed ? "well" : "badly"});
}

void end_listing() {
    record("listed");
    _exit(0);
}

// A student's files may hold tests of their own, even under the same names.
bool is_students_test(const char* file) {
    std::string path = file;
    // A test reaches a student's header as in "grader-tests/../box.h".
    for (std::size_t at = 0; (at = path.find("/../")) != std::string::npos && at > 0;) {
        const std::size_t start = path.rfind('/', at - 1) + 1;
        path.erase(start, at + 4 - start);
    }
    return path.find("grader-tests/") == std::string::npos &&
           path.find("grader-provided/") == std::string::npos;
}

#ifdef GRADER_MAY_FORK
// A forked process may not signal itself. It exits with this code plus the signal's number instead,
// which waitpid turns back into that signal. Its abort() ends in a crash of another kind.
const int exit_for_signal = 160;

void on_crash(int number, siginfo_t* info, void* /*context*/) {
    const bool is_bad_access =
        number == SIGSEGV && (info->si_code == SEGV_MAPERR || info->si_code == SEGV_ACCERR);
    if (errno == EPERM && !is_bad_access) _exit(exit_for_signal + SIGABRT);
    signal(number, SIG_DFL);
}

void watch_for_abort() {
    struct sigaction action = {};
    action.sa_sigaction = on_crash;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGSEGV, &action, nullptr);
    sigaction(SIGTRAP, &action, nullptr);
}
#endif

void start(int /*count*/, char** /*arguments*/, char** environment) {
    take_token(environment, "GRADER_TEST_TOKEN=", token);
    is_listing = setting_in(environment, "GRADER_LIST=") != nullptr;
    // A death test may start the program again, and that copy finds no token.
    if (token[0] != '\0' && dup2(3, record_descriptor) >= 0) close(3);
#ifdef GRADER_MAY_FORK
    if (token[0] == '\0') watch_for_abort();
    pthread_atfork(nullptr, nullptr, watch_for_abort);
#endif
}

GRADER_RUN_FIRST(start);

int make_temporary_file(char* pattern) {
    if (strncmp(pattern, "/tmp/", 5) == 0) memcpy(pattern, ".////", 5);
    return mkostemp(pattern, 0);
}

}  // namespace
}  // namespace grader_runner

extern "C" {

void grader_record_undefined(const char* symbol) {
    grader_runner::record("undefined", {symbol});
}

void __real___cxa_throw(void*, std::type_info*, void (*)(void*));

// A framework throws these to leave a test that has failed, and then takes the failure as told.
void __wrap___cxa_throw(void* thrown, std::type_info* type, void (*destroy)(void*)) {
    if (strcmp(type->name(), "N7testing18AssertionExceptionE") == 0 ||
        strcmp(type->name(), "N5Catch20TestFailureExceptionE") == 0)
        grader_runner::record("cut short");
    __real___cxa_throw(thrown, type, destroy);
}

// GoogleTest captures output in /tmp, which is out of reach.
int mkstemp(char* pattern) {
    return grader_runner::make_temporary_file(pattern);
}

#ifdef GRADER_MAY_FORK
pid_t waitpid(pid_t process, int* status, int options) {
    const pid_t ended = wait4(process, status, options, nullptr);
    const int number = ended > 0 && status != nullptr && WIFEXITED(*status)
                           ? WEXITSTATUS(*status) - grader_runner::exit_for_signal
                           : 0;
    if (number > 0 && number <= SIGSYS) *status = number;
    return ended;
}

int raise(int number) noexcept {
    if (pthread_kill(pthread_self(), number) == 0) return 0;
    struct sigaction action = {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler == SIG_IGN || number == SIGCHLD || number == SIGCONT ||
        number == SIGWINCH)
        return 0;
    if (action.sa_handler == SIG_DFL || action.sa_sigaction == grader_runner::on_crash)
        _exit(grader_runner::exit_for_signal + number);
    siginfo_t info = {};
    info.si_signo = number;
    action.sa_sigaction(number, &info, nullptr);
    return 0;
}

int kill(pid_t process, int number) noexcept {
    return process == getpid() ? raise(number)
                               : static_cast<int>(syscall(SYS_kill, process, number));
}
#endif
}
