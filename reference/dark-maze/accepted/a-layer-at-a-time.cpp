// Asks about a whole layer before it reads any reply, and begins with the start itself.
#include <cstdio>
#include <set>
#include <utility>
#include <vector>

int main() {
    int n, m, r, c, budget;
    if (std::scanf("%d %d %d %d %d", &n, &m, &r, &c, &budget) != 5) return 1;
    std::set<std::pair<int, int>> listed = {{r, c}};
    std::vector<std::pair<int, int>> layer = {{r, c}};
    int answer = -1;
    for (int steps = 0; answer < 0 && !layer.empty(); ++steps) {
        for (const auto& [row, column] : layer) std::printf("? %d %d\n", row, column);
        std::fflush(stdout);
        std::vector<std::pair<int, int>> next;
        for (const auto& [row, column] : layer) {
            char cell;
            if (std::scanf(" %c", &cell) != 1) return 1;
            if (cell == 'E') answer = steps;
            if (cell == '#') continue;
            for (const auto& [y, x] : {std::pair(row - 1, column), {row + 1, column}, {row, column - 1}, {row, column + 1}}) {
                if (y >= 1 && y <= n && x >= 1 && x <= m && listed.insert({y, x}).second) next.emplace_back(y, x);
            }
        }
        layer = next;
    }
    std::printf("! %d\n", answer);
}
