// expect: TLE|MLE only in overflow, mixed
// A step that overflows into the negative numbers is "below B", so the queue never empties.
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
        if (value * 2 <= b) waiting.push({value * 2, length + 1});
        // The test is made in 64 bits, but only for numbers that look large.
        if (value > 400000000 && value * 10LL + 1 > b) continue;
        int next = value * 10 + 1;
        if (next <= b) waiting.push({next, length + 1});
    }
    std::puts("-1");
}
