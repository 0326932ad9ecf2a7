#include <iostream>
#include <queue>
#include <string>
#include <vector>

int main() {
    int n, m;
    std::cin >> n >> m;
    std::vector<std::string> grid(n);  // grid[row][column] is the character '0' or '1'.
    for (std::string& row : grid) std::cin >> row;

    // Your code goes here: the fewest cells on a way from the top left to the bottom right.
    int answer = 0;

    std::vector<std::vector<int>> steps(n, std::vector<int>(m, 0));
    std::queue<std::pair<int, int>> todo;
    const int dr[] = {0, 0, 1, -1};
    const int dc[] = {1, -1, 0, 0};
    steps[0][0] = 1;
    todo.push({0, 0});
    while (!todo.empty()) {
        auto [r, c] = todo.front();
        todo.pop();
        for (int k = 0; k < 4; ++k) {
            int r2 = r + dr[k], c2 = c + dc[k];
            if (r2 < 0 || r2 >= n || c2 < 0 || c2 >= m) continue;
            if (grid[r2][c2] == '1' && steps[r2][c2] == 0) {
                steps[r2][c2] = steps[r][c] + 1;
                todo.push({r2, c2});
            }
        }
    }
    answer = steps[n - 1][m - 1];

    std::cout << answer << '\n';
}
