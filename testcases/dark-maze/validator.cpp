#include "grader.hpp"
#include "survey.hpp"

int main() {
    return grader::validate([](grader::Input& input) {
        const int rows = input.integer(1, longest_side, "N");
        const int columns = input.integer(1, longest_side, "M");
        Maze maze;
        maze.start_row = input.integer(1, rows, "R") - 1;
        maze.start_column = input.integer(1, columns, "C") - 1;
        const int budget = input.integer(1, largest_budget, "Q");
        input.end_line();
        for (int row = 0; row < rows; ++row) {
            maze.cells.push_back(input.word(".#E", columns, columns, "a row"));
            input.end_line();
        }
        input.require(maze.cells[maze.start_row][maze.start_column] == '.',
                      "the start must be open");
        const Survey found = survey(maze);
        input.integer(found.distance, found.distance, "the distance");
        input.require(budget >= found.questions,
                      "Q must be at least " + std::to_string(found.questions));
        input.end_line();
    });
}
