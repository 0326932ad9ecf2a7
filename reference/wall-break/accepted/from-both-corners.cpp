// Searches from each corner, entering walls but never leaving one, and joins the two at a cell.
#include <cstdio>
#include <queue>
#include <utility>

int n, m;
char grid[1000][1001];
int from_start[1000][1000], from_goal[1000][1000];
const int dr[] = {1, 0, -1, 0};
const int dc[] = {0, 1, 0, -1};

void search(int row, int column, int length[][1000]) {
    std::queue<std::pair<int, int>> waiting;
    waiting.push({row, column});
    length[row][column] = 1;
    while (!waiting.empty()) {
        auto [r, c] = waiting.front();
        waiting.pop();
        for (int d = 0; d < 4; ++d) {
            int nr = r + dr[d], nc = c + dc[d];
            if (nr < 0 || nr >= n || nc < 0 || nc >= m || length[nr][nc] != 0) continue;
            length[nr][nc] = length[r][c] + 1;
            if (grid[nr][nc] == '0') waiting.push({nr, nc});
        }
    }
}

int main() {
    std::scanf("%d %d", &n, &m);
    for (int r = 0; r < n; ++r) std::scanf("%s", grid[r]);
    search(0, 0, from_start);
    search(n - 1, m - 1, from_goal);
    int best = -1;
    for (int r = 0; r < n; ++r) {
        for (int c = 0; c < m; ++c) {
            if (from_start[r][c] == 0 || from_goal[r][c] == 0) continue;
            int length = from_start[r][c] + from_goal[r][c] - 1;
            if (best == -1 || length < best) best = length;
        }
    }
    std::printf("%d\n", best);
}
