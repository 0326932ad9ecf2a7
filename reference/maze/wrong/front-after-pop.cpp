// expect: RE only in memory
// Reads the front of the queue through a reference, after pop may have released it.
#include <iostream>
#include <queue>
#include <string>
#include <vector>

struct Cell {
    int row, column, length;
};
const int dr[] = {1, 0, -1, 0};
const int dc[] = {0, 1, 0, -1};

int main() {
    int n, m;
    std::cin >> n >> m;
    std::vector<std::string> grid(n);
    for (std::string& line : grid) std::cin >> line;
    std::queue<Cell> waiting;
    waiting.push({0, 0, 1});
    grid[0][0] = '0';
    while (true) {
        const Cell& front = waiting.front();
        waiting.pop();
        const int r = front.row, c = front.column, length = front.length;
        if (r == n - 1 && c == m - 1) {
            std::cout << length << '\n';
            return 0;
        }
        for (int d = 0; d < 4; ++d) {
            int nr = r + dr[d], nc = c + dc[d];
            if (nr < 0 || nr >= n || nc < 0 || nc >= m || grid[nr][nc] == '0') continue;
            grid[nr][nc] = '0';
            waiting.push({nr, nc, length + 1});
        }
    }
}
