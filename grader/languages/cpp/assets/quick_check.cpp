// Takes the place of the sanitizers' libraries in the checked build, since those take several times
// as long to start as most cases take to run. See memory/quick_check.hpp.
//
// It keeps AddressSanitizer's shadow: a byte for each 8 of memory, which says how many of them may
// be used. It reports what is sure, and leaves any other doubt to the real library. Freed memory is
// never used again, since a run is short.
//
// It calls only what no student would name a global, and all that a program may define is weak.
#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unwind.h>

#include "start.hpp"

#define GRADER_WEAK __attribute__((weak))
#define GRADER_SAME_AS(name) __attribute__((alias(#name)))

extern "C" {
long syscall(long, ...);
int __cxa_atexit(void (*)(void*), void*, void*);
extern void* __libc_stack_end;
// The C library's other names for the functions that are replaced below.
void* plain_memmove(void*, const void*, size_t, size_t room = -1) __asm__("__memmove_chk");
void* plain_memset(void*, int, size_t, size_t room = -1) __asm__("__memset_chk");
int plain_memcmp(const void*, const void*, size_t) __asm__("bcmp");
char* plain_find(const char*, int) __asm__("rawmemchr");
size_t _IO_fwrite(const void*, size_t, size_t, FILE*);
int _IO_puts(const char*);
char* _IO_fgets(char*, int, FILE*);
// The linker defines it if the program hands memory to a function that is not replaced below.
extern char grader_has_unseen_calls GRADER_WEAK;
}

namespace {

using Address = unsigned long;

#ifdef __aarch64__
constexpr Address shadow_start = 1UL << 36U;
#else
constexpr Address shadow_start = 0x7fff8000;
#endif
constexpr Address heap_size = 128UL << 20U;
// Frames come in 11 sizes, from 64 bytes up. Those of each size take turns in a ring.
constexpr Address ring_size = 64UL << 10U;
constexpr Address frames_size = 11 * ring_size;
constexpr int report_descriptor = 202;

// In the shadow, why none of the 8 may be used. The compiler has more values for a frame's gaps.
enum Closed : unsigned char {
    in_frame = 0xf2,
    returned = 0xf5,
    out_of_scope = 0xf8,
    gap = 0xfa,
    freed = 0xfd
};

char token[64];
long first_process;
long steps_left = 1L << 40U;
int fill;
bool may_differ;  // In the optimised build.
bool has_caught;
Address stack_size;
Address heap_start, heap_next, heap_closed;
bool is_heap_busy;
void (*on_allocation)(const volatile void*, size_t);
void (*on_release)(const volatile void*);

size_t length_of(const char* text) {
    return plain_find(text, 0) - text;
}

__attribute__((format(printf, 1, 2))) void report(const char* format, ...) {
    char line[600];
    va_list values;
    va_start(values, format);
    const int length = vsnprintf(line, sizeof line, format, values);
    va_end(values);
    syscall(SYS_write, report_descriptor, line, length < 600 ? length : 599);
}

[[noreturn]] void end_as(const char* outcome) {
    report("\n%s checked %s\n", token, outcome);
    for (;;) syscall(SYS_exit_group, 86);
}

[[noreturn]] void doubt() {
    end_as("doubtful");
}

void spend(long steps) {
    if ((steps_left -= steps) < 0) end_as("long");
}

// The shadow

signed char* shadow_of(Address address) {
    return reinterpret_cast<signed char*>(shadow_start + address / 8);
}

Address rounded_up(Address value, Address unit) {
    return (value + unit - 1) & -unit;
}

// What lies from `start` to `border` may be used, and from there to `end` may not.
void set_border(Address start, Address border, Address end, Closed closed = gap) {
    signed char* next = shadow_of(border);
    plain_memset(shadow_of(start), 0, next - shadow_of(start));
    if (border % 8 != 0) *next++ = static_cast<signed char>(border % 8);
    plain_memset(next, closed, shadow_of(end + 7) - next);
}

bool is_on_main_stack(Address address) {
    return reinterpret_cast<Address>(__libc_stack_end) - address < stack_size;
}

[[noreturn]] void fail(const char* how) {
    report("\n%s checked faulty\n==ERROR: %s\n", token, how);
    int depth = 0;
    _Unwind_Backtrace(
        [](_Unwind_Context* frame, void* count) {
            report("#%d 0x%lx\n", *static_cast<int*>(count), _Unwind_GetIP(frame) - 1);
            return ++*static_cast<int*>(count) < 30 ? _URC_NO_REASON : _URC_END_OF_STACK;
        },
        &depth);
    doubt();
}

// A frame can leave its shadow closed, if a library throws through it or its thread is ended.
[[noreturn]] void fail_at(Address address) {
    const signed char* shadow = shadow_of(address);
    for (int ahead = 0; ahead < 2 && *shadow >= 0; ++ahead) ++shadow;
    const auto closed = static_cast<unsigned char>(*shadow);
    const bool is_ours = address - heap_start < heap_size + frames_size;
    if (closed != gap && !is_ours && (has_caught || !is_on_main_stack(address))) doubt();
    fail(closed == freed || closed == out_of_scope || closed == returned ? "-use-after-"
                                                                         : "buffer-overflow");
}

void check_range(const void* start, size_t size) {
    if (size == 0) return;
    spend(static_cast<long>(size / 32));
    const Address last = reinterpret_cast<Address>(start) + size - 1;
    for (Address at = (last - size + 1) & -8UL; at + 8 <= last; at += 8) {
        if (*shadow_of(at) != 0) fail_at(at);
    }
    if (*shadow_of(last) != 0 && static_cast<int>(last % 8) >= *shadow_of(last)) fail_at(last);
}

size_t checked_length(const char* text) {
    const size_t length = length_of(text);
    check_range(text, length + 1);
    return length;
}

// The heap

enum class Kind : Address { plain = 0x6d616c6c6f63, single, array, freed };

// It lies just before its block.
struct Head {
    size_t size;
    Kind kind;
};

Head* head_of(void* block) {
    const auto start = reinterpret_cast<Address>(block);
    const bool is_ours = start >= heap_start + sizeof(Head) && start < heap_next && start % 16 == 0;
    static Head none{0, Kind::freed};
    return is_ours ? static_cast<Head*>(block) - 1 : &none;
}

void* allocate(size_t size, Kind kind, size_t alignment = 16) {
    if (size > heap_size || alignment > heap_size) end_as("long");
    const size_t before = size < 64 ? 64 : size < 2048 ? size : 2048;
    while (__atomic_test_and_set(&is_heap_busy, __ATOMIC_ACQUIRE)) syscall(SYS_sched_yield);
    const Address start = rounded_up(heap_next + before, alignment < 16 ? 16 : alignment);
    heap_next = start + size + 16;
    if (heap_next > heap_start + heap_size) end_as("long");
    if (heap_closed < heap_next + 8192) {  // Well beyond the last block too.
        const Address end = rounded_up(heap_next + 16384, 8);
        set_border(heap_closed, heap_closed, end);
        heap_closed = end;
    }
    set_border(start, start + size, start + size);
    __atomic_clear(&is_heap_busy, __ATOMIC_RELEASE);
    void* block = reinterpret_cast<void*>(start);
    *head_of(block) = {size, kind};
    if (on_allocation != nullptr) on_allocation(block, size);
    return block;
}

// The C++ library's reserve for exceptions, which is the first block, would take 18 pages.
void* filled(void* block) {
    if (fill > 0 && reinterpret_cast<Address>(block) > heap_start + 2048)
        plain_memset(block, fill, head_of(block)->size);
    return block;
}

void release(void* block, Kind kind) {
    if (block == nullptr) return;
    Head* head = head_of(block);
    if (head->kind != kind) doubt();
    if (on_release != nullptr) on_release(block);
    head->kind = Kind::freed;
    plain_memset(block, 0xdd, head->size);  // For the C++ library, whose own reads are not checked.
    const auto start = reinterpret_cast<Address>(block);
    set_border(start, start, start + head->size, freed);
}

// A frame off the stack, which can stay closed after its function has returned. If the next is in
// use, as in a deep recursion, the function takes the stack. Its last word leads to its flag.
Address take_frame(unsigned kind) {
    constexpr Address most = 64;  // More would each cost a fresh page.
    static bool is_taken[11][most];
    static unsigned turns[11];
    const Address size = 64UL << kind;
    const Address place = turns[kind]++ & (most - 1) & (ring_size / size - 1);
    if (is_taken[kind][place] || !is_on_main_stack(reinterpret_cast<Address>(&kind))) return 0;
    is_taken[kind][place] = true;
    const Address frame = heap_start + heap_size + kind * ring_size + place * size;
    reinterpret_cast<bool**>(frame + size)[-1] = &is_taken[kind][place];
    auto* shadow = reinterpret_cast<volatile Address*>(shadow_of(frame));
    for (Address word = 0; word < size / 64; ++word) shadow[word] = 0;
    return frame;
}

void return_frame(Address frame, unsigned kind) {
    const Address end = frame + (64UL << kind);
    set_border(frame, frame, end, returned);
    *reinterpret_cast<bool**>(end)[-1] = false;
}

// Formats

// One conversion of printf or scanf.
struct Conversion {
    char letter = 0;
    int stars = 0, longs = 0, shorts = 0;
    long width = 0;
    bool has_precision = false;
};

bool next_conversion(const char*& format, Conversion& next) {
    while (*format != 0 && (*format != '%' || format[1] == '%')) format += *format == '%' ? 2 : 1;
    if (*format == 0) return false;
    for (next = {}; next.letter == 0 && *++format != 0;) {
        const char sign = *format;
        if (sign >= '0' && sign <= '9') next.width = next.width * 10 + sign - '0';
        next.stars += sign == '*';
        next.shorts += sign == 'h';
        next.longs += sign == 'l' || sign == 'z' || sign == 'j' || sign == 't' ? 1 : 0;
        next.longs += sign == 'L' ? 2 : 0;
        next.has_precision |= sign == '.';
        if (sign == '$' || sign == 'm') doubt();  // Too rare to follow.
        if (sign >= 'A' && sign != 'h' && sign != 'l' && sign != 'L' && sign != 'z' &&
            sign != 'j' && sign != 't')
            next.letter = sign;
    }
    if (next.letter == '[' && format[1] != 0) {
        format += format[1] == '^' && format[2] != 0 ? 3 : 2;
        while (*format != 0 && *format != ']') ++format;
    }
    return true;
}

bool is_floating(char letter) {
    return (letter | 32) == 'a' || ((letter | 32) >= 'e' && (letter | 32) <= 'g');
}

void check_printed(const char* format, va_list values) {
    checked_length(format);
    for (Conversion next; next_conversion(format, next);) {
        while (next.stars-- > 0) va_arg(values, int);
        if (is_floating(next.letter)) {
            next.longs > 1 ? va_arg(values, long double) : va_arg(values, double);
        } else if (const char* text = va_arg(values, const char*); text != nullptr) {
            if (next.letter == 's' && !next.has_precision && next.longs == 0) checked_length(text);
        }
    }
}

void check_scanned(const char* format, va_list places, int count) {
    for (Conversion next; count > 0 && next_conversion(format, next);) {
        if (next.stars > 0) continue;
        const char* place = va_arg(places, char*);
        count -= next.letter == 'n' ? 0 : 1;
        check_range(place, next.letter == 's' || next.letter == '[' ? length_of(place) + 1
                           : next.letter == 'c' ? (next.width > 0 ? next.width : 1)
                           : next.longs > 0     ? 8
                                                : 4U >> next.shorts);
    }
}

// Two statements, which each get the arguments after `format` as `values`.
#define GRADER_WITH_ARGUMENTS(first, second) \
    va_list values;                          \
    va_start(values, format);                \
    first;                                   \
    va_end(values);                          \
    va_start(values, format);                \
    second;                                  \
    va_end(values)

// The start and the end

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

// The C library's functions, also for the C++ library's calls of them

GRADER_WEAK void* malloc(size_t size) noexcept {
    return filled(allocate(size, Kind::plain));
}

GRADER_WEAK void* calloc(size_t count, size_t size) noexcept {
    return allocate(__builtin_mul_overflow(count, size, &size) ? -1 : size, Kind::plain);
}

GRADER_WEAK void* aligned_alloc(size_t alignment, size_t size) noexcept {
    return filled(allocate(size, Kind::plain, alignment));
}

GRADER_WEAK void* memalign(size_t alignment, size_t size) noexcept {
    return aligned_alloc(alignment, size);
}

GRADER_WEAK int posix_memalign(void** block, size_t alignment, size_t size) noexcept {
    *block = aligned_alloc(alignment, size);
    return 0;
}

GRADER_WEAK size_t malloc_usable_size(void* block) noexcept {
    return head_of(block)->size;
}

GRADER_WEAK void free(void* block) noexcept {
    release(block, Kind::plain);
}

GRADER_WEAK void* realloc(void* old, size_t size) noexcept {
    void* block = old != nullptr && size == 0 ? nullptr : malloc(size);
    const size_t kept = head_of(old)->kind == Kind::plain ? head_of(old)->size : 0;
    plain_memmove(block, old, kept < size ? kept : size);
    free(old);
    return block;
}

GRADER_WEAK void* memmove(void* to, const void* from, size_t size) noexcept {
    check_range(from, size);
    check_range(to, size);
    return plain_memmove(to, from, size);
}

GRADER_WEAK void* memcpy(void* to, const void* from, size_t size) noexcept {
    const Address distance = reinterpret_cast<Address>(to) - reinterpret_cast<Address>(from);
    if (distance != 0 && (distance < size || -distance < size)) doubt();
    return memmove(to, from, size);
}

GRADER_WEAK void* memset(void* to, int value, size_t size) noexcept {
    check_range(to, size);
    return plain_memset(to, value, size);
}

GRADER_WEAK int memcmp(const void* one, const void* other, size_t size) noexcept {
    check_range(one, size);
    check_range(other, size);
    return plain_memcmp(one, other, size);
}

GRADER_WEAK size_t strlen(const char* text) noexcept {
    return checked_length(text);
}

GRADER_WEAK char* strcpy(char* to, const char* from) noexcept {
    return static_cast<char*>(memcpy(to, from, checked_length(from) + 1));
}

GRADER_WEAK int strcmp(const char* one, const char* other) noexcept {
    size_t same = 0;
    while (one[same] != 0 && one[same] == other[same]) ++same;
    check_range(one, same + 1);
    check_range(other, same + 1);
    return static_cast<unsigned char>(one[same]) - static_cast<unsigned char>(other[same]);
}

GRADER_WEAK size_t fwrite(const void* from, size_t size, size_t count, FILE* file) {
    check_range(from, size * count);
    return _IO_fwrite(from, size, count, file);
}

GRADER_WEAK int puts(const char* text) {
    checked_length(text);
    return _IO_puts(text);
}

GRADER_WEAK char* fgets(char* text, int room, FILE* file) {
    char* line = _IO_fgets(text, room, file);
    if (line != nullptr) checked_length(line);
    return line;
}

GRADER_WEAK char* strcat(char* to, const char* from) noexcept {
    strcpy(to + checked_length(to), from);
    return to;
}

GRADER_WEAK int printf(const char* format, ...) {
    GRADER_WITH_ARGUMENTS(check_printed(format, values),
                          const int count = vfprintf(stdout, format, values));
    return count;
}

GRADER_WEAK int fprintf(FILE* file, const char* format, ...) {
    GRADER_WITH_ARGUMENTS(check_printed(format, values),
                          const int count = vfprintf(file, format, values));
    return count;
}

GRADER_WEAK int sprintf(char* text, const char* format, ...) noexcept {
    GRADER_WITH_ARGUMENTS(check_printed(format, values),
                          const int count = vsprintf(text, format, values));
    if (count >= 0) check_range(text, count + 1UL);
    return count;
}

GRADER_WEAK int snprintf(char* text, size_t room, const char* format, ...) noexcept {
    GRADER_WITH_ARGUMENTS(check_printed(format, values),
                          const int count = vsnprintf(text, room, format, values));
    if (count >= 0) check_range(text, count + 1UL < room ? count + 1UL : room);
    return count;
}

GRADER_WEAK int scanf(const char* format, ...) {
    GRADER_WITH_ARGUMENTS(const int count = vfscanf(stdin, format, values),
                          check_scanned(format, values, count));
    return count;
}

GRADER_WEAK int fscanf(FILE* file, const char* format, ...) {
    GRADER_WITH_ARGUMENTS(const int count = vfscanf(file, format, values),
                          check_scanned(format, values, count));
    return count;
}

GRADER_WEAK int sscanf(const char* text, const char* format, ...) noexcept {
    GRADER_WITH_ARGUMENTS(const int count = vsscanf(text, format, values),
                          check_scanned(format, values, count));
    return count;
}

// What the C++ library has compiled for itself, and so without checks

struct Text {
    char* letters;
    size_t size;
};
#define GRADER_OF_STRING(constness, name) \
    __asm__("_ZN" constness "St7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE" name) GRADER_WEAK

static size_t size_of(const Text* text) {
    if (*shadow_of(reinterpret_cast<Address>(text)) != 0) fail_at(reinterpret_cast<Address>(text));
    return text->size;
}

static char* letter_of(const Text* text, size_t index) {
    if (index > size_of(text)) fail("buffer-overflow");
    return text->letters + index;
}

size_t string_size(const Text*) GRADER_OF_STRING("K", "4sizeEv") GRADER_SAME_AS(size_of);
size_t string_length(const Text*) GRADER_OF_STRING("K", "6lengthEv") GRADER_SAME_AS(size_of);
char* string_index(const Text*, size_t) GRADER_OF_STRING("", "ixEm") GRADER_SAME_AS(letter_of);
char* string_const_index(const Text*, size_t) GRADER_OF_STRING("K", "ixEm")
    GRADER_SAME_AS(letter_of);

// `cin >> text`, for an array. It leaves the array as it was if it reads nothing.
void __real__ZSt17__istream_extractRSiPcl(void*, char*, long) GRADER_WEAK;
void __wrap__ZSt17__istream_extractRSiPcl(void* stream, char* text, long room) {
    check_range(text, 1);
    const char first = *text;
    *text = '\n';  // No word starts so.
    __real__ZSt17__istream_extractRSiPcl(stream, text, room);
    *text == '\n' ? (void)(*text = first) : (void)checked_length(text);
}

}  // extern "C"

// A program may replace any of these, so each leads to the next as the standard says.

GRADER_WEAK void* operator new(size_t size) {
    return filled(allocate(size, Kind::single));
}

GRADER_WEAK void* operator new[](size_t size) {
    void* block = operator new(size);
    if (head_of(block)->kind == Kind::single) head_of(block)->kind = Kind::array;
    return block;
}

GRADER_WEAK void operator delete(void* block) noexcept {
    release(block, Kind::single);
}

GRADER_WEAK void operator delete[](void* block) noexcept {
    if (head_of(block)->kind == Kind::single) doubt();
    if (head_of(block)->kind == Kind::array) head_of(block)->kind = Kind::single;
    operator delete(block);
}
