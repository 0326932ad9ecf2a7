// expect: WA|TLE|MLE only in overflow-sample, overflow, mixed
// Drops negative results, but an overflow can also come out positive.
#include <cstdio>
#include <queue>
#include <utility>

int main() {
    int a, b;
    std::scanf("%d %d", &a, &b);
    std::queue<std::pair<int, int>> waiting;
    waiting.push({a, 1});
    while (!waiting.empty()) {
        auto [value, length] = waiting.front();
        waiting.pop();
        if (value == b) {
            std::printf("%d\n", length);
            return 0;
        }
        int next = value * 2;
        if (next > 0 && next <= b) waiting.push({next, length + 1});
        next = value * 10 + 1;
        if (next > 0 && next <= b) waiting.push({next, length + 1});
    }
    std::puts("-1");
}
