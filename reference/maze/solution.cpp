// Breadth-first search in which the open cells are the vertices and shared sides are the edges.
#include <iostream>
#include <queue>
#include <string>
#include <vector>

struct Cell {
    int row;
    int column;
};

constexpr Cell directions[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

int shortest_way(const std::vector<std::string>& grid, int rows, int columns) {
    // The cells on the shortest way to each cell, or 0 while it has not been reached.
    std::vector<std::vector<int>> length(rows, std::vector<int>(columns));
    std::queue<Cell> waiting;
    length[0][0] = 1;
    waiting.push({0, 0});
    while (!waiting.empty()) {
        const Cell cell = waiting.front();
        waiting.pop();
        for (const Cell direction : directions) {
            const int row = cell.row + direction.row;
            const int column = cell.column + direction.column;
            if (row < 0 || row >= rows || column < 0 || column >= columns) continue;
            if (grid[row][column] == '0' || length[row][column] != 0) continue;
            // Marking a cell as it joins the queue keeps it from joining twice.
            length[row][column] = length[cell.row][cell.column] + 1;
            waiting.push({row, column});
        }
    }
    return length[rows - 1][columns - 1];
}

int main() {
    int rows = 0;
    int columns = 0;
    std::cin >> rows >> columns;
    std::vector<std::string> grid(rows);
    for (std::string& line : grid) std::cin >> line;
    std::cout << shortest_way(grid, rows, columns) << '\n';
}
