// The instructor's assert(), which only the exercise's flags can turn off. Its name is as long as
// the real one, so that the compiler's columns stay right.
#pragma GCC system_header
#include <assert.h>

#ifdef NDEBUG
#define as5ert(...) static_cast<void>(0)
#else
#define as5ert(...)                 \
    (static_cast<bool>(__VA_ARGS__) \
         ? void(0)                  \
         : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, __PRETTY_FUNCTION__))
#endif
