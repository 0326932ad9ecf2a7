#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<string> grid(n);
    for (int i = 0; i < n; i++) cin >> grid[i];
    vector<vector<int>> d(n, vector<int>(m, -1));
    const int dr[4] = {-1, 0, 1, 0}, dc[4] = {0, 1, 0, -1};
    queue<pair<int, int>> bfs;
    bfs.emplace(0, 0);
    d[0][0] = 0;
    while (!bfs.empty()) {
        auto [r, c] = bfs.front();
        bfs.pop();
        for (int k = 0; k < 4; k++) {
            int nr = r + dr[k], nc = c + dc[k];
            if (nr < 0 || nr >= n || nc < 0 || nc >= m) continue;
            if (grid[nr][nc] == '1' && d[nr][nc] == -1) {
                d[nr][nc] = d[r][c] + 1;
                bfs.emplace(nr, nc);
            }
        }
    }
    cout << d.back().back() << "\n";
}
