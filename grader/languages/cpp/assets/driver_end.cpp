// Says on stderr that the instructor's main() has ended; engine/judge/driver_end.hpp reads it.
#include <stdio.h>
#include <unistd.h>

#include "start.hpp"

extern "C" int __cxa_atexit(void (*)(void*), void*, void*);

namespace {

const int end_descriptor = 202;
char token[64];
int end_code = -1;

void tell(void* /*unused*/) {
    if (token[0] != '\0' && end_code >= 0) dprintf(end_descriptor, "%s %d\n", token, end_code);
}

void start(int /*count*/, char** /*arguments*/, char** environment) {
    take_token(environment, "GRADER_END_TOKEN=", token);
    dup2(2, end_descriptor);
    // Once more at the very end, since destructors may print more than a log keeps.
    __cxa_atexit(tell, nullptr, nullptr);
}

GRADER_RUN_FIRST(start);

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
