#include <iostream>
#include <string>
#include <vector>

int main() {
    int n, m;
    std::cin >> n >> m;
    std::vector<std::string> grid(n);  // grid[row][column] is the character '0' or '1'.
    for (std::string& row : grid) std::cin >> row;

    // Spread like water, one ring of cells per turn, until the exit is wet.
    int answer = 1;
    std::vector<std::pair<int, int>> ring = {{0, 0}};
    grid[0][0] = '*';
    while (grid[n - 1][m - 1] != '*') {
        std::vector<std::pair<int, int>> outer;
        auto wet = [&](int r, int c) {
            if (grid[r][c] == '1') {
                grid[r][c] = '*';
                outer.emplace_back(r, c);
            }
        };
        for (auto& cell : ring) {
            int r = cell.first;
            int c = cell.second;
            if (r > 0) wet(r - 1, c);
            if (c > 0) wet(r, c - 1);
            if (r < n - 1) wet(r + 1, c);
            if (c < m - 1) wet(r, c + 1);
        }
        ring = outer;
        answer++;
    }

    std::cout << answer << '\n';
}
