// expect: WA only in long-ways, mixed
// Takes 1,000 for "not reached", though a way can be longer than that.
#include <cstdio>
#include <queue>
#include <utility>

char grid[100][101];
int length[100][100];
const int dr[] = {1, 0, -1, 0};
const int dc[] = {0, 1, 0, -1};

int main() {
    int n, m;
    std::scanf("%d %d", &n, &m);
    for (int r = 0; r < n; ++r) std::scanf("%s", grid[r]);
    for (int r = 0; r < n; ++r)
        for (int c = 0; c < m; ++c) length[r][c] = 1000;
    std::queue<std::pair<int, int>> waiting;
    waiting.push({0, 0});
    length[0][0] = 1;
    while (!waiting.empty()) {
        auto [r, c] = waiting.front();
        waiting.pop();
        for (int d = 0; d < 4; ++d) {
            int nr = r + dr[d], nc = c + dc[d];
            if (nr < 0 || nr >= n || nc < 0 || nc >= m) continue;
            if (grid[nr][nc] == '0' || length[nr][nc] <= length[r][c] + 1) continue;
            length[nr][nc] = length[r][c] + 1;
            waiting.push({nr, nc});
        }
    }
    std::printf("%d\n", length[n - 1][m - 1]);
}
