// expect: TLE only in large, mixed
// Picks out the walls that shorten the way, then searches the whole grid again for each.
#include <cstdio>
#include <queue>
#include <utility>
#include <vector>

using Lengths = std::vector<std::vector<int>>;

int n, m;
char grid[1000][1001];
const int dr[] = {1, 0, -1, 0};
const int dc[] = {0, 1, 0, -1};

// A wall gets a length when the search touches it, but leads nowhere.
Lengths search(int row, int column) {
    Lengths length(n, std::vector<int>(m, -1));
    std::queue<std::pair<int, int>> waiting;
    waiting.push({row, column});
    length[row][column] = 1;
    for (; !waiting.empty(); waiting.pop()) {
        auto [r, c] = waiting.front();
        for (int d = 0; d < 4; ++d) {
            int nr = r + dr[d], nc = c + dc[d];
            if (nr < 0 || nr >= n || nc < 0 || nc >= m || length[nr][nc] != -1) continue;
            length[nr][nc] = length[r][c] + 1;
            if (grid[nr][nc] == '0') waiting.push({nr, nc});
        }
    }
    return length;
}

int main() {
    std::scanf("%d %d", &n, &m);
    for (int r = 0; r < n; ++r) std::scanf("%s", grid[r]);
    const Lengths from_start = search(0, 0), from_goal = search(n - 1, m - 1);
    const int unbroken = from_goal[0][0];
    int best = unbroken;
    for (int r = 0; r < n; ++r) {
        for (int c = 0; c < m; ++c) {
            if (grid[r][c] == '0' || from_start[r][c] == -1 || from_goal[r][c] == -1) continue;
            if (unbroken != -1 && from_start[r][c] + from_goal[r][c] > unbroken) continue;
            grid[r][c] = '0';
            const int length = search(0, 0)[n - 1][m - 1];
            if (best == -1 || length < best) best = length;
            grid[r][c] = '1';
        }
    }
    std::printf("%d\n", best);
}
