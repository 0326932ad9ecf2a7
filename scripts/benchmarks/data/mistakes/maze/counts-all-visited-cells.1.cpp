#include <cstdio>
#include <queue>
using namespace std;

int path[102][102];
int mr[4] = {1, 0, -1, 0}, mc[4] = {0, 1, 0, -1};

int main() {
    int n, m, answer = 0;
    scanf("%d %d", &n, &m);
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= m; c++) scanf("%1d", &path[r][c]);
    queue<pair<int, int>> q;
    q.push({1, 1});
    path[1][1] = 0;
    while (!q.empty()) {
        int r = q.front().first, c = q.front().second;
        q.pop();
        answer++;
        if (r == n && c == m) break;
        for (int i = 0; i < 4; i++) {
            if (path[r + mr[i]][c + mc[i]] == 1) {
                path[r + mr[i]][c + mc[i]] = 0;
                q.push({r + mr[i], c + mc[i]});
            }
        }
    }
    printf("%d\n", answer);
}
