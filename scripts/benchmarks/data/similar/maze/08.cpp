#include <bits/stdc++.h>
#define rep(i, n) for (int i = 0; i < (n); ++i)
#define fastio ios_base::sync_with_stdio(false); cin.tie(NULL)
#define endl '\n'
using namespace std;
typedef long long ll;
typedef pair<int, int> pii;
const int INF = 1e9;
const int dx[] = {0, 0, 1, -1}, dy[] = {1, -1, 0, 0};

int n, m, dp[105][105];
char g[105][105];

void solve() {
    cin >> n >> m;
    rep(i, n) cin >> g[i];
    rep(i, n) rep(j, m) dp[i][j] = INF;
    queue<pii> q;
    q.emplace(0, 0);
    dp[0][0] = 1;
    while (!q.empty()) {
        pii p = q.front(); q.pop();
        rep(k, 4) {
            int x = p.first + dx[k], y = p.second + dy[k];
            if (x < 0 || y < 0 || g[x][y] != '1') continue;
            if (dp[x][y] > dp[p.first][p.second] + 1) {
                dp[x][y] = dp[p.first][p.second] + 1;
                q.emplace(x, y);
            }
        }
    }
    cout << dp[n - 1][m - 1] << endl;
}

int main() {
    fastio;
    int t = 1;
    // cin >> t;
    while (t--) solve();
}
