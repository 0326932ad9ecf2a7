#include <iostream>
#include <queue>
using namespace std;

char area[102][102];
int cost[102][102];

int main() {
    int n, m;
    cin >> n >> m;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++) cin >> area[i][j];
    memset(cost, -1, sizeof(cost));
    int delta[2][4] = {{0, 1, 0, -1}, {-1, 0, 1, 0}};
    queue<pair<int, int>> next;
    next.push({1, 1});
    cost[1][1] = 1;
    do {
        pair<int, int> p = next.front();
        next.pop();
        for (int k = 0; k < 4; k++) {
            int i = p.first + delta[0][k], j = p.second + delta[1][k];
            if (area[i][j] == '1' && cost[i][j] < 0) {
                cost[i][j] = cost[p.first][p.second] + 1;
                next.push({i, j});
            }
        }
    } while (!next.empty());
    cout << cost[n][m];
}
