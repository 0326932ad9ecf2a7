// Linked into a program beside AddressSanitizer, whose own search for leaks needs ptrace.
//
// It notes each block that the sanitizer hands out. When the program ends, a block that no variable
// leads to is lost, and one that only the program's own lead to, and no shared library's, is kept.
// The outcome goes to stderr behind a token, so no print can pass for it:
//
//     TOKEN lost BLOCKS BYTES kept BLOCKS
#include <link.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <cstdio>
#include <map>
#include <memory_resource>
#include <string_view>
#include <utility>

#include "start.hpp"

extern "C" {
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, std::size_t),
                                              void (*)(const volatile void*));
std::size_t __asan_get_alloc_stack(void*, void**, std::size_t, int*);
void __sanitizer_start_switch_fiber(void**, const void*, std::size_t);
void __sanitizer_finish_switch_fiber(void*, const void**, std::size_t*);
int __cxa_atexit(void (*)(void*), void*, void*);
extern void* __libc_stack_end;
extern char __executable_start;
extern char etext;
// Where variables that nothing defines lie; see harness/undefined_symbols.cpp.
extern char grader_no_access[1 << 20] __attribute__((weak));

// It takes the 10 of `%10s` for the number of bytes that were written.
const char* __asan_default_suppressions() {
    return "interceptor_name:scanf\n";
}

// Here and not in the environment, which the sanitizer reads through /proc. Leaks aside, it
// reports what valgrind would, and accesses outside local and global arrays.
const char* __asan_default_options() {
    return "detect_leaks=0:symbolize=0:stack_trace_format='#%n "
           "%p':print_legend=0:print_summary=0:exitcode=86:"
           "handle_abort=2:handle_segv=2:handle_sigfpe=2:handle_sigill=2:quarantine_size_mb=64:"
           "new_delete_type_mismatch=0:detect_odr_violation=0:detect_stack_use_after_return=0:"
           "allocator_may_return_null=1";
}
}

namespace {

using Address = std::uintptr_t;

enum class Holder { none, library, program };

struct Block {
    std::size_t size;
    Holder holder = Holder::none;
    std::pair<const Address, Block>* next_to_scan = nullptr;
};

// In memory of its own, which is neither searched nor watched.
struct Ledger {
    Ledger(void* start, std::size_t size) : arena(start, size, std::pmr::null_memory_resource()) {}

    std::pmr::monotonic_buffer_resource arena;
    std::pmr::unsynchronized_pool_resource pool{&arena};
    std::pmr::map<Address, Block> blocks{&pool};
    std::pair<const Address, Block>* to_scan = nullptr;
    Holder searched = Holder::library;  // Whose variables the search has started from.
};

constexpr int report_descriptor = 201;
Ledger* ledger;
std::atomic_flag is_busy = ATOMIC_FLAG_INIT;
std::atomic<bool> has_ended;
char token[64];
long first_process;
Address loader_end;

struct Lock {
    Lock() {
        while (is_busy.test_and_set()) sched_yield();
    }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() { is_busy.clear(); }
};

void on_allocation(const volatile void* start, std::size_t size) {
    if (has_ended) return;
    const Lock lock;
    ledger->blocks[reinterpret_cast<Address>(start)] = {size};
}

void on_release(const volatile void* start) {
    if (has_ended) return;
    const Lock lock;
    ledger->blocks.erase(reinterpret_cast<Address>(start));
}

// A pointer into the middle of a block counts too.
void reach(Address target) {
    auto block = ledger->blocks.upper_bound(target);
    if (block == ledger->blocks.begin()) return;
    --block;
    if (block->second.holder != Holder::none || target > block->first + block->second.size) return;
    block->second.holder = ledger->searched;
    block->second.next_to_scan = ledger->to_scan;
    ledger->to_scan = &*block;
}

void scan(Address start, std::size_t size) {
    constexpr Address word = sizeof(Address);
    for (Address at = (start + word - 1) / word * word; at + word <= start + size; at += word) {
        const auto no_access = reinterpret_cast<Address>(grader_no_access);
        if (no_access != 0 && at - no_access < sizeof grader_no_access) continue;
        if (const Address value = *reinterpret_cast<const volatile Address*>(at)) reach(value);
    }
}

int scan_globals(dl_phdr_info* module, std::size_t /*size*/, void* /*unused*/) {
    const std::string_view name = module->dlpi_name;
    if (name.find("asan.so") != std::string_view::npos ||
        name.empty() != (ledger->searched == Holder::program))
        return 0;
    for (int i = 0; i < module->dlpi_phnum; ++i) {
        const auto& segment = module->dlpi_phdr[i];
        const Address start = module->dlpi_addr + segment.p_vaddr;
        if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) != 0)
            scan(start, segment.p_memsz);
        if (segment.p_type == PT_TLS && module->dlpi_tls_data != nullptr)
            scan(reinterpret_cast<Address>(module->dlpi_tls_data), segment.p_memsz);
        if (segment.p_type == PT_LOAD && module->dlpi_addr == getauxval(AT_BASE))
            loader_end = start + segment.p_memsz;
    }
    return 0;
}

// Frames of the program's own below ours mean that it called exit(), and its locals still count.
// After main() has returned, the stack holds only stale pointers.
void scan_stack_if_in_use() {
    struct Frames {
        bool has_left_ours = false;
        int inside = 0;
        Address lowest = 0;
    } frames;
    _Unwind_Backtrace(
        [](_Unwind_Context* context, void* state) {
            auto& seen = *static_cast<Frames*>(state);
            const Address code = _Unwind_GetIP(context);
            const bool is_own = code >= reinterpret_cast<Address>(&__executable_start) &&
                                code < reinterpret_cast<Address>(&etext);
            seen.has_left_ours |= !is_own;
            if (is_own && seen.has_left_ours && seen.inside++ == 0)
                seen.lowest = _Unwind_GetCFA(context);
            return _URC_NO_REASON;
        },
        &frames);
    const auto top = reinterpret_cast<Address>(__libc_stack_end);
    // One of them is _start. Another thread's stack lies far from this one.
    if (frames.inside > 1 && top - frames.lowest < (Address{1} << 30U))
        scan(frames.lowest, top - frames.lowest);
}

void follow_pointers() {
    while (auto* block = ledger->to_scan) {
        ledger->to_scan = block->second.next_to_scan;
        scan(block->first, block->second.size);
    }
}

using Stack = std::array<void*, 24>;

std::size_t stack_of(Address block, Stack& stack) {
    int thread = 0;
    return __asan_get_alloc_stack(reinterpret_cast<void*>(block), stack.data(), stack.size(),
                                  &thread);
}

void report(const char* format, std::size_t first = 0, std::size_t second = 0) {
    std::array<char, 80> line;
    const int length = std::snprintf(line.data(), line.size(), format, first, second);
    // A student's global may be called `write`.
    syscall(SYS_write, report_descriptor, line.data(), length);
}

void find_holders() {
    dl_iterate_phdr(scan_globals, nullptr);
    scan(pthread_self(), 1024);  // Where pthread_setspecific keeps its values.
    follow_pointers();
    Stack stack;
    // The loader keeps its tables for each thread where we do not look.
    for (const auto& [start, block] : ledger->blocks) {
        if (block.holder != Holder::none || stack_of(start, stack) < 2) continue;
        const auto caller = reinterpret_cast<Address>(stack[1]);
        if (caller >= getauxval(AT_BASE) && caller < loader_end) reach(start);
    }
    follow_pointers();
    ledger->searched = Holder::program;
    dl_iterate_phdr(scan_globals, nullptr);
    scan_stack_if_in_use();
    follow_pointers();
}

// Those that allocated the holder's blocks, each once, and no more than a log has room for.
void report_stacks(Holder holder) {
    std::array<Stack, 40> shown;
    auto end = shown.begin();
    for (const auto& [start, block] : ledger->blocks) {
        Stack stack{};
        const std::size_t depth = block.holder == holder ? stack_of(start, stack) : 0;
        if (depth == 0 || std::find(shown.begin(), end, stack) != end) continue;
        if (end == shown.begin()) report("\ngrader: leaks\n");
        for (std::size_t i = 0; i < depth; ++i)
            report("#%zu 0x%zx\n", i, reinterpret_cast<Address>(stack[i]) - 1);
        *end++ = stack;
        if (end == shown.end()) return;
    }
}

void search_for_leaks(void* /*unused*/) {
    if (syscall(SYS_getpid) != first_process) return;
    has_ended = true;
    const Lock lock;
    find_holders();
    std::size_t lost = 0;
    std::size_t lost_bytes = 0;
    std::size_t kept = 0;
    for (const auto& [start, block] : ledger->blocks) {
        if (block.holder == Holder::program) ++kept;
        if (block.holder != Holder::none) continue;
        ++lost;
        lost_bytes += block.size;
    }
    report_stacks(lost > 0 ? Holder::none : Holder::program);
    report("\n");
    report(token);
    report(" lost %zu %zu", lost, lost_bytes);
    report(" kept %zu\n", kept);
}

void start(int /*count*/, char** /*arguments*/, char** environment) {
    take_token(environment, "GRADER_MEMORY_TOKEN=", token);
    // The sanitizer has taken the stack's bounds from /proc, and in a jail those are made up.
    rlimit limit{};
    getrlimit(RLIMIT_STACK, &limit);
    const Address top = (reinterpret_cast<Address>(__libc_stack_end) | 4095U) + 1;
    void* unused = nullptr;
    __sanitizer_start_switch_fiber(&unused, reinterpret_cast<void*>(top - limit.rlim_cur),
                                   limit.rlim_cur);
    __sanitizer_finish_switch_fiber(unused, nullptr, nullptr);

    constexpr std::size_t room = std::size_t{1} << 33U;
    auto* memory =
        reinterpret_cast<char*>(syscall(SYS_mmap, nullptr, room, PROT_READ | PROT_WRITE,
                                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1L, 0L));
    ledger = new (memory) Ledger(memory + sizeof(Ledger), room - sizeof(Ledger));
    first_process = syscall(SYS_getpid);
    syscall(SYS_dup3, 2, report_descriptor, 0);
    __sanitizer_install_malloc_and_free_hooks(on_allocation, on_release);
    __cxa_atexit(search_for_leaks, nullptr, nullptr);  // The first to be added is the last to run.
}

GRADER_RUN_FIRST(start);

}  // namespace
