// Follows steps.cpp in the build that checks itself. It sets the sanitizers up, and gives variables
// that start without a value the one that a run asks for; see diagnose/wrong/unset_values.hpp.
#include <new>

#define GRADER_SANITIZER_OPTIONS \
    "symbolize=0:stack_trace_format='#%n %p':print_summary=0:halt_on_error=0:"

extern "C" {

void* __real_memset(void*, int, std::size_t);

// Here and not in the environment, which the sanitizers read through /proc.
const char* __asan_default_options() {
    return GRADER_SANITIZER_OPTIONS
        "handle_abort=1:detect_leaks=0:print_legend=0:quarantine_size_mb=16:malloc_context_size=0:"
        "alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:detect_stack_use_after_return=0";
}

const char* __ubsan_default_options() {
    return GRADER_SANITIZER_OPTIONS "print_stacktrace=1";
}

// The first fault may be harmless, so the program goes on. It may no longer find its end, though.
void __ubsan_on_report() {
    constexpr Count steps_after_a_fault = 20000000;
    probe.budget = std::min(probe.budget, work_done() + steps_after_a_fault);
}

void __asan_on_error() {
    constexpr int most_faults = 8;
    static int faults;
    if (++faults > most_faults) _exit(1);
    __ubsan_on_report();
}

void* __wrap_memset(void* to, int value, std::size_t size) {
    probe.costs[copying] += size;
    if (work_done() >= probe.budget) probe.next_pause = 0;
    probe.is_busy = true;
    __real_memset(to, value, size);
    probe.is_busy = false;
    return to;
}

// A byte of 1 makes a large number, a wild pointer, and a bool that is valid.
void* grader_unset(unsigned long site, const volatile void* start, unsigned long size) {
    static const Count sites_with_garbage = setting("GRADER_GARBAGE");
    void* bytes = const_cast<void*>(start);
    return bytes == nullptr ? bytes
                            : __wrap_memset(bytes, site <= sites_with_garbage ? 1 : 0, size);
}

void* grader_malloc(unsigned long site, unsigned long size) {
    return grader_unset(site, std::malloc(size), size);
}

}  // extern "C"

struct grader_site;

void* operator new(std::size_t size, grader_site* site) {
    return grader_unset(reinterpret_cast<Address>(site), operator new(size), size);
}

void* operator new[](std::size_t size, grader_site* site) {
    return grader_unset(reinterpret_cast<Address>(site), operator new[](size), size);
}

namespace {

void when_budget_is_spent(Address, char*) {
    stop_here("budget");
}

}  // namespace
