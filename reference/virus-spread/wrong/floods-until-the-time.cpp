// expect: WA only in ties
// Floods from one source at a time for S seconds, and skips cells that hold the same kind already,
// though from this source there may be time to go on from them.
#include <algorithm>
#include <cstdio>
#include <vector>

struct Cell {
    int virus, r, c;
};

int dish[200][200];
int second[200][200];
const int dr[] = {1, 0, -1, 0};
const int dc[] = {0, 1, 0, -1};

int main() {
    int n, k, s, x, y;
    std::scanf("%d %d", &n, &k);
    for (int r = 0; r < n; ++r)
        for (int c = 0; c < n; ++c) std::scanf("%d", &dish[r][c]);
    std::scanf("%d %d %d", &s, &x, &y);
    std::vector<Cell> sources;
    for (int r = 0; r < n; ++r)
        for (int c = 0; c < n; ++c)
            if (dish[r][c] != 0) sources.push_back({dish[r][c], r, c});
    std::stable_sort(sources.begin(), sources.end(),
                     [](Cell a, Cell b) { return a.virus < b.virus; });
    for (Cell source : sources) {
        std::vector<Cell> flood = {source};
        for (std::size_t i = 0; i < flood.size(); ++i) {
            Cell cell = flood[i];
            if (second[cell.r][cell.c] == s) continue;
            for (int d = 0; d < 4; ++d) {
                int r = cell.r + dr[d], c = cell.c + dc[d];
                if (r < 0 || r >= n || c < 0 || c >= n || dish[r][c] == cell.virus) continue;
                if (dish[r][c] != 0 && second[r][c] <= second[cell.r][cell.c] + 1) continue;
                dish[r][c] = cell.virus;
                second[r][c] = second[cell.r][cell.c] + 1;
                flood.push_back({cell.virus, r, c});
            }
        }
    }
    std::printf("%d\n", dish[x - 1][y - 1]);
}
