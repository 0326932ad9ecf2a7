// expect: WA only in unreachable-sample, overflow-sample, unreachable, overflow, mixed
// Prints nothing when the queue runs out.
#include <cstdio>
#include <queue>
#include <utility>

int main() {
    long long a, b;
    std::scanf("%lld %lld", &a, &b);
    std::queue<std::pair<long long, int>> waiting;
    waiting.push({a, 1});
    while (!waiting.empty()) {
        auto [value, length] = waiting.front();
        waiting.pop();
        if (value == b) {
            std::printf("%d\n", length);
            return 0;
        }
        long long next = value * 2;
        if (next <= b) waiting.push({next, length + 1});
        next = value * 10 + 1;
        if (next <= b) waiting.push({next, length + 1});
    }
}
