// expect: WA only in edges, mixed, memory
// Accepts the goal only after a wall has been broken.
#include <cstdio>
#include <queue>

struct State {
    int r, c, broken, length;
};

char grid[1000][1001];
bool seen[1000][1000][2];
const int dr[] = {1, 0, -1, 0};
const int dc[] = {0, 1, 0, -1};

int main() {
    int n, m;
    std::scanf("%d %d", &n, &m);
    for (int r = 0; r < n; ++r) std::scanf("%s", grid[r]);
    std::queue<State> waiting;
    waiting.push({0, 0, 0, 1});
    seen[0][0][0] = true;
    while (!waiting.empty()) {
        State now = waiting.front();
        waiting.pop();
        if (now.r == n - 1 && now.c == m - 1 && now.broken == 1) {
            std::printf("%d\n", now.length);
            return 0;
        }
        for (int d = 0; d < 4; ++d) {
            int r = now.r + dr[d], c = now.c + dc[d];
            if (r < 0 || r >= n || c < 0 || c >= m) continue;
            int broken = now.broken + (grid[r][c] == '1');
            if (broken > 1 || seen[r][c][broken]) continue;
            seen[r][c][broken] = true;
            waiting.push({r, c, broken, now.length + 1});
        }
    }
    std::puts("-1");
}
