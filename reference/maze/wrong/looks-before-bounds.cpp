// expect: RE only in memory-sample, memory
// Looks at a cell first, and only then asks whether its column is on the grid.
#include <iostream>
#include <queue>
#include <utility>
#include <vector>

const int dr[] = {1, 0, -1, 0};
const int dc[] = {0, 1, 0, -1};

int main() {
    int n, m;
    std::cin >> n >> m;
    std::vector<std::vector<char>> grid(n, std::vector<char>(m));
    for (auto& line : grid) {
        for (char& cell : line) std::cin >> cell;
    }
    std::vector<std::vector<int>> length(n, std::vector<int>(m));
    std::queue<std::pair<int, int>> waiting;
    waiting.push({0, 0});
    length[0][0] = 1;
    while (!waiting.empty()) {
        auto [r, c] = waiting.front();
        waiting.pop();
        for (int d = 0; d < 4; ++d) {
            int nr = r + dr[d], nc = c + dc[d];
            if (nr < 0 || nr >= n || grid[nr][nc] == '0') continue;
            if (nc < 0 || nc >= m || length[nr][nc] != 0) continue;
            length[nr][nc] = length[r][c] + 1;
            waiting.push({nr, nc});
        }
    }
    std::cout << length[n - 1][m - 1] << '\n';
}
