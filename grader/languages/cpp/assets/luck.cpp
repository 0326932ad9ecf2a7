// Lets a run choose the luck that a program has; engine/judge/luck.hpp sets the variables. It calls
// as little as it can, since a student's global may have the name of any function of the C library.
#include <time.h>

#include "start.hpp"

extern "C" {

unsigned char grader_fill_byte = 0xfe;
static bool is_filling;
static int seconds_ahead;

// Without this, the runs of one second would all draw the same numbers.
__attribute__((weak)) time_t time(time_t* copy) noexcept {
    timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (copy != nullptr) *copy = now.tv_sec + seconds_ahead;
    return now.tv_sec + seconds_ahead;
}
}

namespace {

void start(int /*count*/, char** /*arguments*/, char** environment) {
    const char* fill = setting_in(environment, "GRADER_FILL=");
    is_filling = fill != nullptr;
    if (is_filling) grader_fill_byte = static_cast<unsigned char>(number_in(fill));
    seconds_ahead = number_in(setting_in(environment, "GRADER_AHEAD="));
}

GRADER_RUN_FIRST(start);

}  // namespace

#ifdef GRADER_FILLS_REALLOC
// The C library fills only what malloc is asked for, and nothing of what realloc adds to it.
extern "C" {

size_t malloc_usable_size(void*);
void* __real_malloc(size_t);
void* __real_realloc(void*, size_t);

static void* filled_from(void* block, size_t start) {
    const size_t end = is_filling ? malloc_usable_size(block) : 0;
    if (start < end)
        __builtin_memset(static_cast<char*>(block) + start, grader_fill_byte, end - start);
    return block;
}

void* __wrap_malloc(size_t size) {
    return filled_from(__real_malloc(size), size);
}

void* __wrap_realloc(void* block, size_t size) {
    const size_t kept = malloc_usable_size(block);
    return filled_from(__real_realloc(block, size), kept < size ? kept : size);
}
}
#endif
