#include <iostream>
#include <queue>
#include <string>
#include <vector>

struct Step {
    int row;
    int column;
    int length;
};

int main() {
    int n, m;
    std::cin >> n >> m;
    std::vector<std::string> grid(n);  // grid[row][column] is the character '0' or '1'.
    for (std::string& row : grid) std::cin >> row;

    int answer = 0;
    std::queue<Step> steps;
    steps.push({0, 0, 1});
    while (answer == 0) {
        Step s = steps.front();
        steps.pop();

        // Push everything, and throw the bad ones away here.
        if (s.row < 0 || s.column < 0 || s.row == n || s.column == m) {
            continue;
        }
        if (grid[s.row][s.column] == '0') {
            continue;
        }
        grid[s.row][s.column] = '0';

        if (s.row == n - 1 && s.column == m - 1) {
            answer = s.length;
        } else {
            steps.push({s.row + 1, s.column, s.length + 1});
            steps.push({s.row - 1, s.column, s.length + 1});
            steps.push({s.row, s.column + 1, s.length + 1});
            steps.push({s.row, s.column - 1, s.length + 1});
        }
    }

    std::cout << answer << '\n';
}
