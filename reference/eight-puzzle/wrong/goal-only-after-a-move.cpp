// expect: WA only in near, memory
// Looks for the goal among new boards only, and so misses a start that is already solved.
#include <cstdio>
#include <queue>
#include <string>
#include <unordered_set>
#include <utility>

int main() {
    int start = 0;
    for (int i = 0; i < 9; ++i) {
        int tile;
        std::scanf("%d", &tile);
        start = start * 10 + (tile == 0 ? 9 : tile);
    }
    std::unordered_set<int> seen = {start};
    std::queue<std::pair<int, int>> waiting;
    waiting.push({start, 0});
    while (!waiting.empty()) {
        auto [board, moves] = waiting.front();
        waiting.pop();
        std::string cells = std::to_string(board);
        int blank = cells.find('9');
        for (int to : {blank - 3, blank + 3, blank - 1, blank + 1}) {
            if (to < 0 || to > 8) continue;
            if (to / 3 != blank / 3 && to % 3 != blank % 3) continue;
            std::string moved = cells;
            std::swap(moved.at(blank), moved.at(to));
            int next = std::stoi(moved);
            if (!seen.insert(next).second) continue;
            if (next == 123456789) {
                std::printf("%d\n", moves + 1);
                return 0;
            }
            waiting.push({next, moves + 1});
        }
    }
    std::puts("-1");
}
