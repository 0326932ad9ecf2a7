// Says on stderr that the instructor's main() has ended; languages/cpp/harness/driver_end.hpp reads
// it. The token is taken out of the environment before any of the student's code runs.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

extern "C" int __cxa_atexit(void (*)(void*), void*, void*);

namespace {

const int end_descriptor = 202;
char token[64];
int end_code = -1;

void tell(void* /*unused*/) {
    if (token[0] != '\0' && end_code >= 0) dprintf(end_descriptor, "%s %d\n", token, end_code);
}

void start(int /*count*/, char** /*arguments*/, char** environment) {
    const char name[] = "GRADER_END_TOKEN=";
    for (; *environment != nullptr; ++environment) {
        if (strncmp(*environment, name, sizeof name - 1) != 0) continue;
        char* value = *environment + sizeof name - 1;
        strncpy(token, value, sizeof token - 1);
        memset(value, 0, strlen(value));
    }
    dup2(2, end_descriptor);
    // Once more at the very end, since destructors may print more than a log keeps.
    __cxa_atexit(tell, nullptr, nullptr);
}

__attribute__((section(".preinit_array"), used)) void (*const start_first)(int, char**,
                                                                           char**) = start;

}  // namespace

extern "C" {

int __real_main(int, char**, char**);

int grader_end(int code) {
    end_code = code & 0xff;
    tell(nullptr);
    return code;
}

int __wrap_main(int count, char** arguments, char** environment) {
    return grader_end(__real_main(count, arguments, environment));
}
}
