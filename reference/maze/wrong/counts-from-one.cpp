// expect: RE only in edges, mixed, memory
// Numbers rows and columns from 1, in a table that ends at 99.
#include <array>
#include <cstdio>
#include <queue>
#include <utility>

char grid[101][102];
std::array<std::array<int, 100>, 100> length;
const int dr[] = {1, 0, -1, 0};
const int dc[] = {0, 1, 0, -1};

int main() {
    int n, m;
    std::scanf("%d %d", &n, &m);
    for (int r = 1; r <= n; ++r) std::scanf("%s", grid[r] + 1);
    std::queue<std::pair<int, int>> waiting;
    waiting.push({1, 1});
    length[1][1] = 1;
    while (!waiting.empty()) {
        auto [r, c] = waiting.front();
        waiting.pop();
        for (int d = 0; d < 4; ++d) {
            int nr = r + dr[d], nc = c + dc[d];
            if (nr < 1 || nr > n || nc < 1 || nc > m) continue;
            if (grid[nr][nc] == '0' || length.at(nr).at(nc) != 0) continue;
            length.at(nr).at(nc) = length[r][c] + 1;
            waiting.push({nr, nc});
        }
    }
    std::printf("%d\n", length[n][m]);
}
