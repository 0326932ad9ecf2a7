// Linked into a program that was compiled with -fsanitize-coverage=trace-pc. It counts how often
// each block of code runs, ends the program when its budget of steps is spent, and writes what it
// saw to stderr, for diagnose/probe.cpp to read. gcov counts too, but cannot end a run at a
// count.
//
// Either costs.cpp or checks.cpp follows this text.
#include <malloc.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <iostream>

extern "C" {
extern char __executable_start;
extern char etext;
extern void* __libc_stack_end;
}

// Takes the place of the C library's function, unless the program has something of that name.
#define GRADER_REPLACE(result, name, ...)                                              \
    extern "C" result grader_##name(__VA_ARGS__) __asm__(#name) __attribute__((weak)); \
    result grader_##name(__VA_ARGS__)

namespace {

using Address = std::uintptr_t;
using Count = std::uint64_t;

// As in diagnose/probe.hpp.
enum Cost { steps, copying, output, input, heap, stopping, kinds_of_cost };

// The steps are prime, so that the samples do not fall in with a loop.
constexpr Count sample_every[kinds_of_cost] = {200003, 4 << 20, 1009, 100003, 256 << 10, 1};
constexpr Count bytes_in_a_step = 48;
constexpr std::size_t most_blocks = 1 << 22;
constexpr std::size_t most_frames = 2048;

// How much of one kind of cost arose while this address was on the stack.
struct Frame {
    Address address;
    Cost cost;
    Count weight;
    int depth;  // The least at which it was seen.
};

struct {
    Count costs[kinds_of_cost];
    Count sampled[kinds_of_cost];
    Count next_pause;  // In steps.
    Count budget;
    Count most_stack;
    int repeats;  // How often an address must already be on the stack to be noted.
    Count slept_ms;
    Count most_sleep_ms;
    bool is_busy;  // In here, or in a long call that is counted.
    Count work_at_tick;
    Count cpu_at_tick_ms;
    int idle_ticks;
    Frame frames[most_frames];
    std::uint32_t counts[most_blocks];
} probe;

Address start_of_code() {
    return reinterpret_cast<Address>(&__executable_start);
}

Count work_done() {
    return probe.costs[steps] + probe.costs[copying] / bytes_in_a_step;
}

Count setting(const char* name) {
    const char* text = std::getenv(name);
    return text != nullptr ? std::strtoull(text, nullptr, 10) : 0;
}

struct Walk {
    Cost cost;
    Count weight;
    int depth = 0;
    Address seen[48];
};

_Unwind_Reason_Code note_frame(_Unwind_Context* context, void* data) {
    Walk& walk = *static_cast<Walk*>(data);
    int is_exact = 0;  // As where a signal arrived. Other frames hold the address after a call.
    Address address = _Unwind_GetIPInfo(context, &is_exact);
    if (is_exact == 0) --address;
    const bool is_new = std::count(walk.seen, walk.seen + walk.depth, address) == probe.repeats;
    walk.seen[walk.depth++] = address;
    const bool is_ours = address >= start_of_code() && address < reinterpret_cast<Address>(&etext);
    for (std::size_t i = 0; is_new && is_ours && i < most_frames; ++i) {
        Frame& frame = probe.frames[(address + i) % most_frames];
        if (frame.weight == 0) frame = {address, walk.cost, 0, walk.depth};
        if (frame.address != address || frame.cost != walk.cost) continue;
        frame.weight += walk.weight;
        frame.depth = std::min(frame.depth, walk.depth);
        break;
    }
    return walk.depth < static_cast<int>(std::size(walk.seen)) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void sample(Cost cost) {
    if (probe.is_busy || probe.costs[cost] - probe.sampled[cost] < sample_every[cost]) return;
    probe.is_busy = true;
    Walk walk{cost, probe.costs[cost] - probe.sampled[cost]};
    probe.sampled[cost] = probe.costs[cost];
    _Unwind_Backtrace(note_frame, &walk);
    probe.is_busy = false;
}

// Only the last 32 KiB of a log are kept.
void write_report(const char* stop) {
    constexpr std::size_t most_counts = 900;
    constexpr std::size_t most_of_a_cost = 60;
    probe.is_busy = true;
    static char text[32000];
    char* end = text + std::sprintf(text, "\ngrader-probe %s", stop);
    for (const Count cost : probe.costs) end += std::sprintf(end, " %lu", cost);

    static std::uint32_t blocks[most_blocks];
    std::size_t used = 0;
    const std::size_t size = (reinterpret_cast<Address>(&etext) - start_of_code()) / 4;
    for (std::uint32_t block = 0; block < std::min(size, most_blocks); ++block) {
        if (probe.counts[block] > 0) blocks[used++] = block;
    }
    std::sort(blocks, blocks + used, [](std::uint32_t a, std::uint32_t b) {
        return probe.counts[a] != probe.counts[b] ? probe.counts[a] > probe.counts[b] : a < b;
    });
    for (std::size_t i = 0; i < std::min(used, most_counts); ++i)
        end += std::sprintf(end, "\n%lu %u", start_of_code() + 4UL * blocks[i],
                            probe.counts[blocks[i]]);

    std::sort(probe.frames, probe.frames + most_frames,
              [](const Frame& a, const Frame& b) { return a.weight > b.weight; });
    std::size_t written[kinds_of_cost] = {};
    for (const Frame& frame : probe.frames) {
        if (frame.weight == 0 || ++written[frame.cost] > most_of_a_cost) continue;
        end += std::sprintf(end, "\n%lu %lu %d %d", frame.address, frame.weight, frame.cost,
                            frame.depth);
    }
    *end++ = '\n';
    syscall(SYS_write, 2, text, end - text);
}

// What the program has printed is sent first, since it may be the whole answer.
void finish(const char* stop) {
    const itimerval never{};
    setitimer(ITIMER_REAL, &never, nullptr);
    probe.next_pause = UINT64_MAX;
    probe.is_busy = true;
    std::cout.flush();
    fflush_unlocked(stdout);
    write_report(stop);
}

[[noreturn]] void stop_here(const char* stop) {
    probe.is_busy = false;
    probe.costs[stopping] = 1;
    sample(stopping);
    finish(stop);
    _exit(0);
}

// Ends the program, at once or some steps later.
void when_budget_is_spent(Address block, char* stack);

__attribute__((noinline)) void pause_at(Address block, char* stack) {
    if (probe.budget > 0 && work_done() >= probe.budget) return when_budget_is_spent(block, stack);
    // Another thread's stack lies much further away.
    const auto depth = static_cast<Count>(static_cast<char*>(__libc_stack_end) - stack);
    if (depth > probe.most_stack && depth < probe.most_stack * 3 / 2) {
        probe.repeats = 2;
        stop_here("stack");
    }
    probe.next_pause = probe.costs[steps] + sample_every[steps];
    sample(steps);
}

void add_copying(Count bytes) {
    probe.costs[copying] += bytes;
    constexpr Count worth_a_look = 256;  // Smaller copies come with steps, which look soon enough.
    if (bytes < worth_a_look) return;
    sample(copying);
    if (work_done() >= probe.budget) probe.next_pause = 0;
}

// For a program that takes no steps any more. No load can make a running one look so: it goes on
// as soon as the handler returns.
void on_tick(int) {
    constexpr Count spinning_ms =
        300;  // Longer than any one call of a library that is not counted.
    constexpr int waiting_ticks = 4;
    const Count work = work_done() + probe.costs[input] + probe.costs[output];
    const auto cpu_ms = static_cast<Count>(std::clock() / (CLOCKS_PER_SEC / 1000));
    if (work != probe.work_at_tick || probe.is_busy) {
        probe.work_at_tick = work;
        probe.cpu_at_tick_ms = cpu_ms;
        probe.idle_ticks = 0;
    } else if (cpu_ms - probe.cpu_at_tick_ms > spinning_ms) {
        stop_here("spins");
    } else if (++probe.idle_ticks >= waiting_ticks && cpu_ms - probe.cpu_at_tick_ms <= 1) {
        stop_here("waits");
    }
}

int pretend_to_sleep(Count milliseconds) {
    probe.slept_ms += std::max<Count>(milliseconds, 1);
    if (probe.slept_ms > probe.most_sleep_ms) stop_here("sleeps");
    return 0;
}

__attribute__((constructor(101))) void start_probe() {
    probe.budget = setting("GRADER_STEPS");
    probe.most_stack = setting("GRADER_HEAP") / 2;
    probe.most_sleep_ms = setting("GRADER_SLEEP_MS");
    std::signal(SIGALRM, on_tick);
    const itimerval ticks{{0, 50000}, {0, 50000}};
    setitimer(ITIMER_REAL, &ticks, nullptr);
}

__attribute__((destructor(101))) void end_probe() {
    finish("ended");
}

}  // namespace

extern "C" void __sanitizer_cov_trace_pc() {
    // No two calls lie within four bytes.
    const Address block =
        (reinterpret_cast<Address>(__builtin_return_address(0)) - 1 - start_of_code()) / 4;
    ++probe.counts[block % most_blocks];
    if (++probe.costs[steps] >= probe.next_pause) {
        char here = 0;
        pause_at(block, &here);
    }
}

GRADER_REPLACE(int, sleep, unsigned seconds) {
    return pretend_to_sleep(Count{seconds} * 1000);
}

GRADER_REPLACE(int, usleep, unsigned microseconds) {
    return pretend_to_sleep(microseconds / 1000);
}

GRADER_REPLACE(int, nanosleep, const timespec* time, timespec*) {
    return pretend_to_sleep(std::min<Count>(time->tv_sec, INT32_MAX) * 1000 +
                            time->tv_nsec / 1000000);
}

GRADER_REPLACE(int, pause) {
    stop_here("waits");
}
