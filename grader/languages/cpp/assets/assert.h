// The instructor's assert(), which only the exercise's flags can turn off.
#pragma GCC system_header
#include <assert.h>

#ifdef NDEBUG
#define assert_always(...) static_cast<void>(0)
#else
#define assert_always(...)          \
    (static_cast<bool>(__VA_ARGS__) \
         ? void(0)                  \
         : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, __PRETTY_FUNCTION__))
#endif
