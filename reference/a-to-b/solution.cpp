// Breadth-first search in which the numbers are the vertices and the two steps are the edges.
#include <iostream>
#include <queue>

struct State {
    long long value;  // value * 10 + 1 reaches 10^10, which an int cannot hold.
    int length;       // How many numbers are on the way here, both ends counted.
};

int shortest_way(long long start, long long goal) {
    // No number is reached twice, since its last digit tells which step made it.
    // So this search needs no record of what it has visited.
    std::queue<State> waiting;
    waiting.push({start, 1});
    while (!waiting.empty()) {
        const State state = waiting.front();
        waiting.pop();
        if (state.value == goal) return state.length;
        for (const long long next : {state.value * 2, state.value * 10 + 1}) {
            // Both steps make a number larger, so there is no way back from beyond the goal.
            if (next <= goal) waiting.push({next, state.length + 1});
        }
    }
    return -1;
}

int main() {
    long long a = 0;
    long long b = 0;
    std::cin >> a >> b;
    std::cout << shortest_way(a, b) << '\n';
}
