#include <algorithm>

#include "grader.hpp"
#include "survey.hpp"

namespace {

using grader::Output;
using grader::Random;

Maze filled(int rows, int columns, char cell) {
    return {std::vector<std::string>(rows, std::string(columns, cell))};
}

void scatter(Maze& maze, char cell, int count, Random& random) {
    for (int i = 0; i < count; ++i) {
        const int at = random.between(0, maze.rows() * maze.columns() - 1);
        maze.cells[at / maze.columns()][at % maze.columns()] = cell;
    }
}

void start_anywhere(Maze& maze, Random& random) {
    maze.start_row = random.between(0, maze.rows() - 1);
    maze.start_column = random.between(0, maze.columns() - 1);
}

// The spare questions keep Q from giving the distance away.
void write(Maze maze, int spare_percent, Output& out) {
    maze.cells[maze.start_row][maze.start_column] = '.';
    const Survey found = survey(maze);
    const int budget = std::min(largest_budget, found.questions * (100 + spare_percent) / 100);
    out.row(std::vector{maze.rows(), maze.columns(), maze.start_row + 1, maze.start_column + 1,
                        budget});
    for (const std::string& row : maze.cells) out << row << '\n';
    out << found.distance << '\n';
}

void small(Random& random, Output& out) {
    const int rows = random.between(1, 6);
    Maze maze = filled(rows, random.between(1, 6), '.');
    scatter(maze, 'E', random.between(0, 2), random);
    scatter(maze, '#', random.between(0, rows * maze.columns() / 2), random);
    start_anywhere(maze, random);
    write(maze, 0, out);
}

// Q would do for asking about every cell five times, so only the answer is tested.
void generous(Random& random, Output& out) {
    Maze maze;
    Survey found;
    do {
        maze = filled(20, 25, '.');
        scatter(maze, '#', 150, random);
        scatter(maze, 'E', 3, random);
        start_anywhere(maze, random);
        found = survey(maze);
    } while (found.distance < 10);
    write(maze, 100 * 5 * 20 * 25 / found.questions, out);
}

// A large maze with an exit from 25 to 80 steps away.
void large(Random& random, Output& out, int walls, int exits) {
    Maze maze = filled(longest_side, longest_side, '.');
    scatter(maze, '#', walls, random);
    scatter(maze, 'E', exits, random);
    do {
        start_anywhere(maze, random);
    } while (survey(maze).distance < 25 || survey(maze).distance > 80);
    write(maze, random.between(0, 10), out);
}

// A room in a large maze, with an exit just behind its wall.
void sealed(Random& random, Output& out) {
    Maze maze = filled(longest_side, longest_side, '.');
    const int top = random.between(5, 150);
    const int left = random.between(5, 150);
    const int side = random.between(40, 90);
    for (int i = 0; i <= side; ++i) {
        maze.cells[top][left + i] = maze.cells[top + side][left + i] = '#';
        maze.cells[top + i][left] = maze.cells[top + i][left + side] = '#';
    }
    maze.cells[top - 1][left + 1] = 'E';
    maze.start_row = top + 1;
    maze.start_column = left + 1;
    write(maze, random.between(0, 10), out);
}

// One corridor to and fro, whose exit is in the last row.
void winding(Random& random, Output& out) {
    Maze maze = filled(65, longest_side, '.');
    for (int row = 1; row < maze.rows(); row += 2) {
        maze.cells[row].assign(longest_side, '#');
        maze.cells[row][row % 4 == 1 ? longest_side - 1 : 0] = '.';
    }
    maze.cells.back()[random.between(100, longest_side - 1)] = 'E';
    write(maze, 10, out);
}

// The exit is in the last cell that there can be.
void far_corner(Random& random, Output& out) {
    Maze maze = filled(longest_side, longest_side, '.');
    maze.cells.back().back() = 'E';
    maze.start_row = longest_side - random.between(20, 40);
    maze.start_column = longest_side - random.between(20, 40);
    write(maze, random.between(0, 10), out);
}

}  // namespace

int main(int argc, char** argv) {
    return grader::generate(
        argc, argv,
        {{"small", small},
         {"generous", generous},
         {"open-field", [](Random& random, Output& out) { large(random, out, 0, 6); }},
         {"rubble", [](Random& random, Output& out) { large(random, out, 36'000, 25); }},
         {"sealed", sealed},
         {"winding", winding},
         {"far-corner", far_corner}});
}
