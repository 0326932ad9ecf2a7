// No queue: sweeps the grid, improving each cell from its neighbours, until nothing changes.
#include <cstdio>
#include <initializer_list>

int open_cell[102][102], best[102][102];

int main() {
    int n, m;
    std::scanf("%d %d", &n, &m);
    for (int r = 1; r <= n; ++r)
        for (int c = 1; c <= m; ++c) std::scanf("%1d", &open_cell[r][c]);
    best[1][1] = 1;
    for (bool changed = true; changed;) {
        changed = false;
        for (int r = 1; r <= n; ++r) {
            for (int c = 1; c <= m; ++c) {
                if (!open_cell[r][c]) continue;
                for (int near : {best[r - 1][c], best[r + 1][c], best[r][c - 1], best[r][c + 1]}) {
                    if (near == 0 || (best[r][c] != 0 && best[r][c] <= near + 1)) continue;
                    best[r][c] = near + 1;
                    changed = true;
                }
            }
        }
    }
    std::printf("%d", best[n][m]);
}
