// expect: WA|TLE|MLE only in overflow-sample, overflow, mixed
// value * 10 + 1 overflows int, and can wrap onto B.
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
        if (next <= b) waiting.push({next, length + 1});
        next = value * 10 + 1;
        if (next <= b) waiting.push({next, length + 1});
    }
    std::puts("-1");
}
