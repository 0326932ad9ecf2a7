// The programs of the load benchmark. Each does a fixed amount of work, which its input gives.
#include <cstdint>
#include <cstdio>
#include <string_view>
#include <thread>
#include <vector>

#ifndef KIND
#define KIND "cpu"
#endif

namespace {

volatile std::uint64_t sink;

std::uint64_t next(std::uint64_t state) {
    return state * 6364136223846793005U + 1442695040888963407U;
}

void compute(std::uint64_t steps) {
    std::uint64_t state = 1;
    for (std::uint64_t i = 0; i < steps; ++i) state = next(state) ^ (state >> 29U);
    sink = state;
}

// Each read depends on the last, and the table is larger than the caches.
void walk_memory(std::uint64_t steps) {
    std::vector<std::uint32_t> table(16U << 20U, 1);
    std::uint64_t state = 1;
    for (std::uint64_t i = 0; i < steps; ++i) state = next(state) + table[state >> 40U]++;
    sink = state;
}

}  // namespace

int main() {
    unsigned long steps = 0;
    if (std::scanf("%lu", &steps) != 1) return 1;
    constexpr std::string_view kind = KIND;
    if (kind == "cpu") compute(steps);
    if (kind == "memory") walk_memory(steps / 64);
    if (kind == "threads") {
        std::vector<std::thread> threads;
        for (int i = 0; i < 4; ++i) threads.emplace_back(compute, steps / 4);
        for (std::thread& thread : threads) thread.join();
    }
    std::puts("done");
}
