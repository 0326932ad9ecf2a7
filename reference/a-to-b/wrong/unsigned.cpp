// expect: WA only in overflow-sample, overflow
// An unsigned int wraps too, only later.
#include <cstdio>
#include <queue>
#include <utility>

int main() {
    unsigned a, b;
    std::scanf("%u %u", &a, &b);
    std::queue<std::pair<unsigned, int>> waiting;
    waiting.push({a, 1});
    while (!waiting.empty()) {
        auto [value, length] = waiting.front();
        waiting.pop();
        if (value == b) {
            std::printf("%d\n", length);
            return 0;
        }
        unsigned next = value * 2;
        if (next <= b) waiting.push({next, length + 1});
        next = value * 10 + 1;
        if (next <= b) waiting.push({next, length + 1});
    }
    std::puts("-1");
}
