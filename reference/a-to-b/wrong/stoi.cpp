// expect: RE only in overflow-sample, overflow, limits, mixed
// Appends the digit as text; stoi throws when the result is too large for an int.
#include <cstdio>
#include <queue>
#include <string>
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
        next = std::stoi(std::to_string(value) + "1");
        if (next <= b) waiting.push({next, length + 1});
    }
    std::puts("-1");
}
