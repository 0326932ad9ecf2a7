// Reads a character at a time, and gives every cell a vector of its own.
#include <iostream>
#include <queue>
#include <tuple>
#include <vector>
using namespace std;

int dx[] = {0, 0, 1, -1}, dy[] = {1, -1, 0, 0};

int main() {
    int n, m;
    cin >> n >> m;
    vector<vector<char>> board(n, vector<char>(m));
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) cin >> board[i][j];
    vector<vector<vector<int>>> dist(n, vector<vector<int>>(m, vector<int>(2, -1)));
    queue<tuple<int, int, int>> q;
    q.push({0, 0, 0});
    dist[0][0][0] = 1;
    int answer = -1;
    while (!q.empty() && answer == -1) {
        auto [x, y, used] = q.front();
        q.pop();
        if (x == n - 1 && y == m - 1) answer = dist[x][y][used];
        for (int i = 0; i < 4; i++) {
            int nx = x + dx[i], ny = y + dy[i];
            if (nx < 0 || ny < 0 || nx >= n || ny >= m) continue;
            if (board[nx][ny] == '1' && used) continue;
            int next = used || board[nx][ny] == '1';
            if (dist[nx][ny][next] != -1) continue;
            dist[nx][ny][next] = dist[x][y][used] + 1;
            q.push({nx, ny, next});
        }
    }
    cout << answer << endl;
}
