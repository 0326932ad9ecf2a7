// For code of ours that runs in a program before any of the student's does. It is C++11, and calls
// nothing, since a student's global may have the name of any function of the C library.
#define GRADER_RUN_FIRST(start)                                                             \
    __attribute__((section(".preinit_array"), used)) void (*const start_first)(int, char**, \
                                                                               char**) = start

namespace {

// The value of the variable, whose name ends in `=`. Null if there is none.
inline char* setting_in(char** environment, const char* name) {
    for (; *environment != nullptr; ++environment) {
        int at = 0;
        while (name[at] != '\0' && (*environment)[at] == name[at]) ++at;
        if (name[at] == '\0') return *environment + at;
    }
    return nullptr;
}

// 0 for null.
inline int number_in(const char* digits) {
    int number = 0;
    for (; digits != nullptr && *digits != '\0'; ++digits) number = number * 10 + (*digits - '0');
    return number;
}

// Moves a secret out of the environment, so that the program never sees it.
inline void take_token(char** environment, const char* name, char (&token)[64]) {
    volatile char* value = setting_in(environment, name);
    for (int at = 0; value != nullptr && value[at] != '\0' && at < 63; ++at) {
        token[at] = value[at];
        value[at] = '\0';
    }
}

}  // namespace
