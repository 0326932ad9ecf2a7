#include <iostream>
#include <queue>
#include <string>
#include <vector>

int dx[4] = {1, -1, 0, 0};
int dy[4] = {0, 0, 1, -1};

int bfs(std::vector<std::string>& grid, int n, int m) {
    int dist[100][100] = {};
    std::queue<std::pair<int, int>> q;
    q.push(std::make_pair(0, 0));
    dist[0][0] = 1;
    while (!q.empty()) {
        int x = q.front().first;
        int y = q.front().second;
        q.pop();
        for (int i = 0; i < 4; i++) {
            int nx = x + dx[i];
            int ny = y + dy[i];
            if (nx < 0 || ny < 0 || nx >= n || ny >= m) continue;  // off the grid
            if (grid[nx][ny] == '0') continue;                     // wall
            if (dist[nx][ny] > 0) continue;                        // already seen
            dist[nx][ny] = dist[x][y] + 1;
            q.push(std::make_pair(nx, ny));
        }
    }
    return dist[n - 1][m - 1];
}

int main() {
    int n, m;
    std::cin >> n >> m;
    std::vector<std::string> grid(n);  // grid[row][column] is the character '0' or '1'.
    for (std::string& row : grid) std::cin >> row;

    // Your code goes here: the fewest cells on a way from the top left to the bottom right.
    int answer = bfs(grid, n, m);

    std::cout << answer << '\n';
}
