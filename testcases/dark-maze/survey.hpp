// What a maze's answer is, and how many questions the statement promises. The generator and the
// validator share it.
#pragma once

#include <string>
#include <vector>

constexpr int longest_side = 300;
constexpr int largest_budget = 20'000;

struct Maze {
    std::vector<std::string> cells;
    int start_row = 0;  // From 0.
    int start_column = 0;

    int rows() const { return static_cast<int>(cells.size()); }
    int columns() const { return static_cast<int>(cells[0].size()); }
};

struct Survey {
    int distance = -1;
    int questions = 1;  // The near cells, and those beside them.
};

inline Survey survey(const Maze& maze) {
    struct Visit {
        int row, column, steps;
    };
    Survey found;
    std::vector<std::vector<bool>> counted(maze.rows(), std::vector<bool>(maze.columns()));
    counted[maze.start_row][maze.start_column] = true;
    std::vector<Visit> queue = {{maze.start_row, maze.start_column, 0}};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const Visit at = queue[next];
        if (found.distance >= 0 && at.steps > found.distance) break;
        if (maze.cells[at.row][at.column] == 'E') found.distance = at.steps;
        for (const Visit step : {Visit{1, 0, 1}, {-1, 0, 1}, {0, 1, 1}, {0, -1, 1}}) {
            const int row = at.row + step.row;
            const int column = at.column + step.column;
            if (row < 0 || row >= maze.rows() || column < 0 || column >= maze.columns() ||
                counted[row][column])
                continue;
            counted[row][column] = true;
            ++found.questions;
            if (maze.cells[row][column] != '#') queue.push_back({row, column, at.steps + 1});
        }
    }
    return found;
}
