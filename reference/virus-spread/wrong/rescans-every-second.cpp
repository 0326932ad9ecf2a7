// expect: TLE only in long-waits, mixed
// Collects and sorts every infected cell again each second, even when the dish is full.
#include <algorithm>
#include <cstdio>
#include <vector>

struct Cell {
    int virus, r, c;
};

int dish[200][200];
const int dr[] = {1, 0, -1, 0};
const int dc[] = {0, 1, 0, -1};

int main() {
    int n, k, s, x, y;
    std::scanf("%d %d", &n, &k);
    for (int r = 0; r < n; ++r)
        for (int c = 0; c < n; ++c) std::scanf("%d", &dish[r][c]);
    std::scanf("%d %d %d", &s, &x, &y);
    for (int second = 0; second < s; ++second) {
        std::vector<Cell> level;
        for (int r = 0; r < n; ++r)
            for (int c = 0; c < n; ++c)
                if (dish[r][c] != 0) level.push_back({dish[r][c], r, c});
        std::sort(level.begin(), level.end(), [](Cell a, Cell b) { return a.virus < b.virus; });
        for (Cell cell : level) {
            for (int d = 0; d < 4; ++d) {
                int r = cell.r + dr[d], c = cell.c + dc[d];
                if (r < 0 || r >= n || c < 0 || c >= n || dish[r][c] != 0) continue;
                dish[r][c] = cell.virus;
            }
        }
    }
    std::printf("%d\n", dish[x - 1][y - 1]);
}
