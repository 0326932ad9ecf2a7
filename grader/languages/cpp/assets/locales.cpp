// Gives C.UTF-8 to a program that asks for a locale which this machine lacks, such as en_US.UTF-8.
// std::locale would throw, and what a machine has installed is no part of an exercise.
#include <locale.h>
#include <stdlib.h>

// What the source suggests, unless this is the second try of a case that failed.
static bool stands_in() {
    return GRADER_STANDS_IN == (secure_getenv("GRADER_OTHER_LOCALE") == nullptr);
}

extern "C" {

// The C++ library calls it by this name, and the C library has it under both.
__attribute__((weak)) locale_t __newlocale(int parts, const char* name, locale_t base) noexcept {
    const locale_t asked = newlocale(parts, name, base);
    return asked != nullptr || !stands_in() ? asked : newlocale(parts, "C.UTF-8", base);
}

char* __real_setlocale(int, const char*);

char* __wrap_setlocale(int part, const char* name) {
    char* asked = __real_setlocale(part, name);
    return asked != nullptr || !stands_in() ? asked : __real_setlocale(part, "C.UTF-8");
}
}
