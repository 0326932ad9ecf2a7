// Follows steps.cpp in the build that counts. It counts the work that takes no steps of the
// program's own, and looks whether a program that has spent its budget is going round in a circle.
#include <stdio_ext.h>
#include <sys/mman.h>

#include <cstring>

extern "C" {
extern char __data_start;
extern char _end;
void* __libc_malloc(std::size_t);
void* __libc_calloc(std::size_t, std::size_t);
void* __libc_realloc(void*, std::size_t);
void __libc_free(void*);
void* __memmove_chk(void*, const void*, std::size_t, std::size_t);
void* __memset_chk(void*, int, std::size_t, std::size_t);
}

namespace {

// Through pointers, or the compiler would turn these into calls of our own memmove and memset.
auto* volatile library_move = __memmove_chk;
auto* volatile library_set = __memset_chk;
const void* (*volatile library_find)(const void*, int) = rawmemchr;

// Allocating and releasing a block takes as long as copying this much.
constexpr Count bytes_in_an_allocation = 400;

Count most_heap, most_flushes, most_characters;
char* start_of_heap;
std::int64_t live_bytes;

__attribute__((constructor(101))) void start_costs() {
    most_heap = setting("GRADER_HEAP");
    most_flushes = setting("GRADER_FLUSHES");
    most_characters = setting("GRADER_CHARACTERS");
    start_of_heap = static_cast<char*>(sbrk(0)) - mallinfo().arena;
    mallopt(M_MMAP_MAX, 0);  // So that the heap is one stretch of memory.
}

void add_cost(Cost cost, Count total, Count most, const char* stop) {
    if (probe.is_busy) return;
    probe.costs[cost] = total;
    sample(cost);
    if (most > 0 && total > most) stop_here(stop);
}

// Counts a copy, and keeps the ticks from taking a long one for a program that spins.
struct Copy {
    bool was_busy = probe.is_busy;

    explicit Copy(Count bytes) {
        if (!was_busy) add_copying(bytes);
        probe.is_busy = true;
    }
    ~Copy() { probe.is_busy = was_busy; }
};

// Before the block is asked for, since a huge one may be refused.
void will_allocate(Count size) {
    if (probe.is_busy) return;
    add_copying(bytes_in_an_allocation);
    const Count total = static_cast<Count>(std::max<std::int64_t>(live_bytes, 0)) + size;
    if (total > probe.costs[heap]) add_cost(heap, total, most_heap, "heap");
}

void* allocated(void* block) {
    live_bytes += malloc_usable_size(block);
    return block;
}

// All the memory that the program can change, as it was at one visit to one block.
struct Snapshot {
    struct Stretch {
        char* start;
        char* end;
    };

    Address block;
    Stretch stretches[4];
    char* copy;
    long position_in_input;
    Count last_work;
    int comparisons;
};

// The budget's last steps. If the memory is ever again as it was, the program cannot end.
void when_budget_is_spent(Address block, char* stack) {
    // These bound the cost of looking, which is one comparison of all the memory at each visit.
    constexpr Count most_steps = 300000;
    constexpr int most_comparisons = 16;
    constexpr std::ptrdiff_t most_bytes = 32 << 20;
    static Snapshot* snapshot;
    if (snapshot == nullptr) {
        void* room = mmap(nullptr, sizeof(Snapshot) + most_bytes, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (room == MAP_FAILED) stop_here("budget");
        snapshot = static_cast<Snapshot*>(room);
        *snapshot = {block,
                     {{stack, static_cast<char*>(__libc_stack_end)},
                      {&__data_start, reinterpret_cast<char*>(&probe)},
                      {reinterpret_cast<char*>(&probe + 1), &_end},
                      {start_of_heap, static_cast<char*>(sbrk(0))}},
                     reinterpret_cast<char*>(snapshot + 1),
                     std::ftell(stdin),
                     work_done() + most_steps,
                     0};
        std::ptrdiff_t used = 0;
        for (const auto [start, end] : snapshot->stretches) {
            if (end < start || used + (end - start) > most_bytes) stop_here("budget");
            library_move(snapshot->copy + used, start, end - start, end - start);
            used += end - start;
        }
        probe.next_pause = 0;
        return;
    }
    if (work_done() > snapshot->last_work) stop_here("budget");
    if (block != snapshot->block || stack != snapshot->stretches[0].start) return;
    const char* copy = snapshot->copy;
    for (const auto [start, end] : snapshot->stretches) {
        if (std::memcmp(copy, start, end - start) != 0) return;
        if (copy == snapshot->copy && ++snapshot->comparisons > most_comparisons)
            stop_here("budget");
        copy += end - start;
    }
    if (std::ftell(stdin) == snapshot->position_in_input) stop_here("circles");
}

}  // namespace

GRADER_REPLACE(void*, memcpy, void* to, const void* from, std::size_t size) {
    const Copy copy(size);
    return library_move(to, from, size, size);
}

GRADER_REPLACE(void*, memmove, void* to, const void* from, std::size_t size) {
    const Copy copy(size);
    return library_move(to, from, size, size);
}

GRADER_REPLACE(void*, memset, void* to, int value, std::size_t size) {
    const Copy copy(size);
    return library_set(to, value, size, size);
}

GRADER_REPLACE(void*, malloc, std::size_t size) {
    will_allocate(size);
    return allocated(__libc_malloc(size));
}

GRADER_REPLACE(void*, calloc, std::size_t count, std::size_t size) {
    will_allocate(count * size);
    return allocated(__libc_calloc(count, size));
}

GRADER_REPLACE(void*, realloc, void* block, std::size_t size) {
    live_bytes -= malloc_usable_size(block);
    will_allocate(size);
    return allocated(__libc_realloc(block, size));
}

GRADER_REPLACE(void, free, void* block) {
    live_bytes -= malloc_usable_size(block);
    __libc_free(block);
}

// cin reads through this, one character at a time, for as long as it is kept in step with stdio.
GRADER_REPLACE(int, getc, std::FILE* file) {
    add_cost(input, probe.costs[input] + 1, most_characters, "streams");
    return getc_unlocked(file);
}

// cout flushes through one of these two.
GRADER_REPLACE(int, fflush, std::FILE* file) {
    if (file == stderr || (file != nullptr && __fpending(file) > 0))
        add_cost(output, probe.costs[output] + 1, most_flushes, "streams");
    return fflush_unlocked(file);
}

GRADER_REPLACE(long, write, int descriptor, const void* bytes, std::size_t size) {
    constexpr std::size_t full_buffer = 4096;
    if (size < full_buffer) add_cost(output, probe.costs[output] + 1, most_flushes, "streams");
    return syscall(SYS_write, descriptor, bytes, size);
}

GRADER_REPLACE(std::size_t, strlen, const char* text) {
    const auto size =
        static_cast<std::size_t>(static_cast<const char*>(library_find(text, 0)) - text);
    if (!probe.is_busy) add_copying(size);
    return size;
}
