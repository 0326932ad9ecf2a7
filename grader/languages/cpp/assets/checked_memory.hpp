// Part of quick_check.cpp: its reports, the shadow, the heap and the frames.
#pragma once

#include <stdarg.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unwind.h>

#define GRADER_WEAK __attribute__((weak))
#define GRADER_SAME_AS(name) __attribute__((alias(#name)))

extern "C" {
long syscall(long, ...);
extern void* __libc_stack_end;
// The C library's other names for the functions that checked_library.hpp replaces.
void* plain_memmove(void*, const void*, size_t, size_t room = -1) __asm__("__memmove_chk");
void* plain_memset(void*, int, size_t, size_t room = -1) __asm__("__memset_chk");
char* plain_find(const char*, int) __asm__("rawmemchr");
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

}  // namespace
