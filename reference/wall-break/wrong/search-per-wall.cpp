// expect: TLE only in large, long-ways, mixed
// Removes each wall in turn and searches the whole grid again.
#include <cstdio>
#include <queue>
#include <utility>
#include <vector>

int n, m;
char grid[1000][1001];
const int dr[] = {1, 0, -1, 0};
const int dc[] = {0, 1, 0, -1};

int search() {
    std::vector<std::vector<int>> length(n, std::vector<int>(m, -1));
    std::queue<std::pair<int, int>> waiting;
    waiting.push({0, 0});
    length[0][0] = 1;
    while (!waiting.empty()) {
        auto [r, c] = waiting.front();
        waiting.pop();
        for (int d = 0; d < 4; ++d) {
            int nr = r + dr[d], nc = c + dc[d];
            if (nr < 0 || nr >= n || nc < 0 || nc >= m) continue;
            if (grid[nr][nc] == '1' || length[nr][nc] != -1) continue;
            length[nr][nc] = length[r][c] + 1;
            waiting.push({nr, nc});
        }
    }
    return length[n - 1][m - 1];
}

int main() {
    std::scanf("%d %d", &n, &m);
    for (int r = 0; r < n; ++r) std::scanf("%s", grid[r]);
    int best = search();
    for (int r = 0; r < n; ++r) {
        for (int c = 0; c < m; ++c) {
            if (grid[r][c] == '0') continue;
            grid[r][c] = '0';
            int length = search();
            if (length != -1 && (best == -1 || length < best)) best = length;
            grid[r][c] = '1';
        }
    }
    std::printf("%d\n", best);
}
