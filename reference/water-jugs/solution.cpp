// Breadth-first search in which a vertex is the water in all three jugs, and an edge is one pour.
#include <algorithm>
#include <array>
#include <cstdio>
#include <queue>
#include <set>

using Jugs = std::array<int, 3>;

Jugs pour(Jugs water, int from, int to, const Jugs& capacity) {
    const int amount = std::min(water[from], capacity[to] - water[to]);
    water[from] -= amount;
    water[to] += amount;
    return water;
}

std::set<int> possible_amounts(const Jugs& capacity) {
    const Jugs start = {0, 0, capacity[2]};
    std::set<int> amounts;
    std::set<Jugs> seen = {start};
    std::queue<Jugs> waiting;
    waiting.push(start);
    while (!waiting.empty()) {
        const Jugs water = waiting.front();
        waiting.pop();
        if (water[0] == 0) amounts.insert(water[2]);
        // Pouring a jug into itself changes nothing, so that state has been seen.
        for (int from = 0; from < 3; ++from) {
            for (int to = 0; to < 3; ++to) {
                const Jugs next = pour(water, from, to, capacity);
                const bool is_new = seen.insert(next).second;
                if (is_new) waiting.push(next);
            }
        }
    }
    return amounts;
}

int main() {
    int a, b, c;
    std::scanf("%d %d %d", &a, &b, &c);
    for (const int amount : possible_amounts({a, b, c})) std::printf("%d ", amount);
    std::printf("\n");
}
