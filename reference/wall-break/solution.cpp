// Breadth-first search over states: a cell, and how many walls were broken on the way to it.
#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

struct State {
    int row;
    int column;
    int broken;
    int length;  // The cells on the way here, both ends counted.
};

constexpr int directions[][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

int shortest_way(const std::vector<std::string>& grid, int rows, int columns) {
    // Two marks a cell: arriving later with the hammer unused can beat arriving early without it.
    using Marks = std::array<bool, 2>;
    std::vector<std::vector<Marks>> seen(rows, std::vector<Marks>(columns));
    std::queue<State> waiting;
    seen[0][0][0] = true;
    waiting.push({0, 0, 0, 1});
    while (!waiting.empty()) {
        const State state = waiting.front();
        waiting.pop();
        if (state.row == rows - 1 && state.column == columns - 1) return state.length;
        for (const auto& [down, right] : directions) {
            const int row = state.row + down;
            const int column = state.column + right;
            if (row < 0 || row >= rows || column < 0 || column >= columns) continue;
            const int broken = state.broken + (grid[row][column] == '1' ? 1 : 0);
            if (broken > 1 || seen[row][column][broken]) continue;
            seen[row][column][broken] = true;
            waiting.push({row, column, broken, state.length + 1});
        }
    }
    return -1;
}

int main() {
    int rows = 0;
    int columns = 0;
    std::cin >> rows >> columns;
    std::vector<std::string> grid(rows);
    for (std::string& line : grid) std::cin >> line;
    std::cout << shortest_way(grid, rows, columns) << '\n';
}
