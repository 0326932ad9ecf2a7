// expect: RE only in limits, mixed, memory
// A jug can hold 0 to 200 litres, which is 201 amounts; the table has 200.
#include <array>
#include <cstdio>
#include <queue>

std::array<std::array<bool, 200>, 200> seen;
bool possible[201];

int main() {
    int size[3];
    std::scanf("%d %d %d", &size[0], &size[1], &size[2]);
    std::queue<std::array<int, 3>> waiting;
    waiting.push({0, 0, size[2]});
    while (!waiting.empty()) {
        auto water = waiting.front();
        waiting.pop();
        if (seen.at(water[0]).at(water[1])) continue;
        seen.at(water[0]).at(water[1]) = true;
        if (water[0] == 0) possible[water[2]] = true;
        for (int from = 0; from < 3; ++from) {
            for (int to = 0; to < 3; ++to) {
                if (from == to) continue;
                int room = size[to] - water[to];
                int amount = water[from] < room ? water[from] : room;
                auto next = water;
                next[from] -= amount;
                next[to] += amount;
                waiting.push(next);
            }
        }
    }
    for (int c = 0; c <= size[2]; ++c)
        if (possible[c]) std::printf("%d ", c);
}
