#include <iostream>
#include <vector>
#include <queue>
#include <string>

using namespace std;

vector<vector<int>> maze;
vector<vector<bool>> visited;
int dr[4] = {-1, 1, 0, 0};
int dc[4] = {0, 0, -1, 1};

void bfs(int n, int m) {
    queue<pair<int, int>> q;
    visited[0][0] = true;
    q.push({0, 0});

    while (!q.empty()) {
        auto [r, c] = q.front();
        q.pop();

        for (int d = 0; d < 4; d++) {
            int nr = r + dr[d];
            int nc = c + dc[d];

            if (0 <= nr && nr < n && 0 <= nc && nc < m && !visited[nr][nc] && maze[nr][nc]) {
                visited[nr][nc] = true;
                maze[nr][nc] = maze[r][c] + 1;
                q.push({nr, nc});
            }
        }
    }
}

int main() {
    int n, m;
    cin >> n >> m;

    maze.resize(n);
    visited.assign(n, vector<bool>(m, false));

    for (int i = 0; i < n; i++) {
        string input;
        cin >> input;
        for (char ch : input) {
            maze[i].push_back(ch - '0');
        }
    }

    bfs(n, m);
    cout << maze[n - 1][m - 1] << '\n';

    return 0;
}
