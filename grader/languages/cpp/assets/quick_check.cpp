// Takes the place of the sanitizers' libraries in the checked build, since those take several times
// as long to start as most cases take to run. See memory/quick_check.hpp.
//
// It keeps AddressSanitizer's shadow: a byte for each 8 of memory, which says how many of them may
// be used. It reports what is sure, and leaves any other doubt to the real library. Freed memory is
// never used again, since a run is short.
//
// It calls only what no student would name a global, and all that a program may define is weak.
#include <sys/mman.h>
#include <sys/resource.h>

#include "checked_library.hpp"
#include "checked_memory.hpp"
#include "start.hpp"

extern "C" {
int __cxa_atexit(void (*)(void*), void*, void*);
// The linker defines it if the program hands memory to a function that is not replaced.
extern char grader_has_unseen_calls GRADER_WEAK;
}

namespace {

// The start and the end

long first_process;

void end(void* /*unused*/) {
    if (syscall(SYS_getpid) != first_process) return;
    report("\n%s checked %s%s\n", token, &grader_has_unseen_calls != nullptr ? "partly" : "clean",
           may_differ ? " undefined" : "");
}

bool reserve(Address start, Address size, int placing) {
    const long flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | placing;
    heap_start = syscall(SYS_mmap, start, size, PROT_READ | PROT_WRITE, flags, -1L, 0L);
    return heap_start != -1UL;
}

void start(int /*count*/, char** /*arguments*/, char** environment) {
    take_token(environment, "GRADER_CHECK_TOKEN=", token);
    syscall(SYS_dup3, 2, report_descriptor, 0);
    first_process = syscall(SYS_getpid);
    Address limit[2] = {};
    syscall(SYS_prlimit64, 0, RLIMIT_STACK, nullptr, limit);
    stack_size = limit[0];
    const Address top = reinterpret_cast<Address>(__libc_stack_end) + (1UL << 30U);
    if (!reserve(shadow_start, top / 8, MAP_FIXED_NOREPLACE) ||
        !reserve(0, heap_size + frames_size, 0))
        end_as("impossible");
    heap_next = heap_closed = heap_start;
    fill = number_in(setting_in(environment, "GRADER_FILL="));
    if (const int millions = number_in(setting_in(environment, "GRADER_STEPS=")))
        steps_left = millions * 1000000L;
    __cxa_atexit(end, nullptr, nullptr);  // The first to be added is the last to run.
}

GRADER_RUN_FIRST(start);

}  // namespace

// What the compiler's checks call

extern "C" {

void __sanitizer_cov_trace_pc() {
    spend(1);
}

void __asan_report_load1(Address address) {
    fail_at(address);
}
#define GRADER_REPORT(name) void __asan_report_##name(Address) GRADER_SAME_AS(__asan_report_load1)
GRADER_REPORT(load2);
GRADER_REPORT(load4);
GRADER_REPORT(load8);
GRADER_REPORT(load16);
GRADER_REPORT(load_n);
GRADER_REPORT(store1);
GRADER_REPORT(store2);
GRADER_REPORT(store4);
GRADER_REPORT(store8);
GRADER_REPORT(store16);
GRADER_REPORT(store_n);

// A very large function calls these, in place of checks of its own.
#define GRADER_CHECK(size)                      \
    void __asan_load##size(const void* start) { \
        check_range(start, size);               \
    }                                           \
    void __asan_store##size(const void*) GRADER_SAME_AS(__asan_load##size)
GRADER_CHECK(1);
GRADER_CHECK(2);
GRADER_CHECK(4);
GRADER_CHECK(8);
GRADER_CHECK(16);

void __asan_loadN(const void* start, size_t size) {
    check_range(start, size);
}
void __asan_storeN(const void*, size_t) GRADER_SAME_AS(__asan_loadN);

void __ubsan_handle_missing_return() {
    doubt();
}

int __asan_option_detect_stack_use_after_return = 1;
#define GRADER_FRAMES(kind)                        \
    Address __asan_stack_malloc_##kind() {         \
        return take_frame(kind);                   \
    }                                              \
    void __asan_stack_free_##kind(Address frame) { \
        return_frame(frame, kind);                 \
    }
GRADER_FRAMES(0)
GRADER_FRAMES(1)
GRADER_FRAMES(2)
GRADER_FRAMES(3)
GRADER_FRAMES(4)
GRADER_FRAMES(5)
GRADER_FRAMES(6)
GRADER_FRAMES(7)
GRADER_FRAMES(8)
GRADER_FRAMES(9)
GRADER_FRAMES(10)

void __asan_init() {}
void __asan_version_mismatch_check_v8() GRADER_SAME_AS(__asan_init);
void __asan_unregister_globals() GRADER_SAME_AS(__asan_init);
void __asan_before_dynamic_init() GRADER_SAME_AS(__asan_init);
void __asan_after_dynamic_init() GRADER_SAME_AS(__asan_init);

struct Global {
    Address start, size, size_with_gap, others[5];
};

void __asan_register_globals(const Global* globals, size_t count) {
    for (const Global* one = globals; one != globals + count; ++one) {
        const Address border = one->start + one->size;
        set_border(border, border, one->start + one->size_with_gap);
    }
}

void __asan_poison_stack_memory(Address start, size_t size) {
    set_border(start, start, start + size, out_of_scope);
}

void __asan_unpoison_stack_memory(Address start, size_t size) {
    set_border(start, start + size, start + size);
}

void __asan_alloca_poison(Address start, size_t size) {
    set_border(start - 32, start - 32, start, in_frame);
    set_border(start + size, start + size, rounded_up(start + size, 32) + 32, in_frame);
}

void __asan_allocas_unpoison(Address low, Address high) {
    if (low != 0 && low <= high) set_border(low, high & -8UL, high & -8UL);
}

// An exception or a jump leaves frames that have not opened their gaps again.
void __asan_handle_no_return() {
    const auto here = reinterpret_cast<Address>(__builtin_frame_address(0));
    if (is_on_main_stack(here))
        __asan_allocas_unpoison(here, reinterpret_cast<Address>(__libc_stack_end));
}

void* __real___cxa_begin_catch(void*);
void* __wrap___cxa_begin_catch(void* exception) {
    has_caught = true;
    return __real___cxa_begin_catch(exception);
}

// A vector closes the room that it keeps beyond its size. A program's own `new` would not open it.
void __sanitizer_annotate_contiguous_container(Address start, Address /*end*/, Address old_border,
                                               Address border) {
    if (head_of(reinterpret_cast<void*>(start))->kind != Kind::single) return;
    old_border < border ? set_border(old_border, border, border)
                        : set_border(border, border, old_border);
}

struct Index {
    const char* file;
    unsigned line, column;
    const char* array_type;  // Four bytes, and then a name such as 'int [100][100]'.
    const unsigned short* index_type;
};

// A row's index that equals the size is left to the shadow, since `&a[N][0]` serves as an end.
void __ubsan_handle_out_of_bounds(const Index* place, long index) {
    const char* type = place->array_type + 4;
    long size = 0;
    const char* digit = type;
    int depth = 0;  // An element's own type may have brackets, as `pair<int[2], int>` does.
    for (; *digit != 0 && (*digit != '[' || depth > 0); ++digit)
        depth += (*digit == '<') - (*digit == '>');
    for (digit += *digit != 0; *digit >= '0' && *digit <= '9'; ++digit)
        size = size * 10 + *digit - '0';
    const unsigned bits = 1U << (place->index_type[1] >> 1U);
    if ((place->index_type[1] & 1U) != 0 && bits < 64) index = index << (64 - bits) >> (64 - bits);
    may_differ = true;
    if (index >= 0 && (size == 0 || (index == size && digit[1] == '['))) return;
    report("\n%s checked faulty\n%s:%u: runtime error: index %ld out of bounds for type %.200s\n",
           token, place->file, place->line, index, type);
    doubt();
}

void __ubsan_handle_add_overflow() {
    may_differ = true;
}
void __ubsan_handle_sub_overflow() GRADER_SAME_AS(__ubsan_handle_add_overflow);
void __ubsan_handle_mul_overflow() GRADER_SAME_AS(__ubsan_handle_add_overflow);
void __ubsan_handle_negate_overflow() GRADER_SAME_AS(__ubsan_handle_add_overflow);
void __ubsan_handle_shift_out_of_bounds() GRADER_SAME_AS(__ubsan_handle_add_overflow);
void __ubsan_handle_float_cast_overflow() GRADER_SAME_AS(__ubsan_handle_add_overflow);
void __ubsan_handle_divrem_overflow() GRADER_SAME_AS(__ubsan_handle_add_overflow);

// What leak_check.cpp calls

int __sanitizer_install_malloc_and_free_hooks(decltype(on_allocation) first,
                                              decltype(on_release) second) {
    on_allocation = first;
    on_release = second;
    return 1;
}

size_t __asan_get_alloc_stack() {
    return 0;
}
void __sanitizer_start_switch_fiber() GRADER_SAME_AS(__asan_init);
void __sanitizer_finish_switch_fiber() GRADER_SAME_AS(__asan_init);

}  // extern "C"
