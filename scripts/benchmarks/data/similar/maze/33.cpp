#include <bits/stdc++.h>
using namespace std;

using pii = pair<int, int>;
using vi = vector<int>;

int main() {
    cin.tie(0)->sync_with_stdio(0);

    int n, m; cin >> n >> m;
    vector<string> v(n);
    for (auto &s : v) cin >> s;

    auto OOB = [&](int x, int y) { return x < 0 or x >= n or y < 0 or y >= m; };

    vector<vi> dist(n, vi(m));
    queue<pii> q;
    dist[0][0] = 1, q.push({0, 0});
    while (q.size()) {
        auto [x, y] = q.front(); q.pop();
        for (int i = 0; i < 4; i++) {
            int nx = x + "0121"[i] - '1';
            int ny = y + "1210"[i] - '1';
            if (OOB(nx, ny) or dist[nx][ny] or v[nx][ny] == '0') continue;
            dist[nx][ny] = dist[x][y] + 1;
            q.push({nx, ny});
        }
    }
    cout << dist[n - 1][m - 1] << '\n';
}
