// The input is "N M R C Q", the rows of the maze, and the right answer. Students get this file, so
// it does no search of its own.
#include "grader.hpp"

namespace {

void talk(grader::Tokens& input, grader::StudentProgram& program) {
    const int rows = input.integer(1, 300, "N");
    const int columns = input.integer(1, 300, "M");
    const int start_row = input.integer(1, rows, "R");
    const int start_column = input.integer(1, columns, "C");
    const int budget = input.integer(1, 20'000, "Q");
    std::vector<std::string> maze(rows);
    for (std::string& row : maze) row = input.word("a row");
    const int distance = input.integer(-1, rows * columns, "the distance");

    program << rows << ' ' << columns << ' ' << start_row << ' ' << start_column << ' ' << budget
            << '\n';
    std::string mark;
    for (int asked = 1; (mark = program.word("a question or the answer")) == "?"; ++asked) {
        const int row = program.integer(1, rows, "the row");
        const int column = program.integer(1, columns, "the column");
        if (asked > budget)
            grader::reject("this is question " + std::to_string(asked) + ", but Q is " +
                           std::to_string(budget));
        program << maze[row - 1][column - 1] << '\n';
    }
    program.require(mark == "!", "a line must start with ? or ! and a space");
    const int said = program.integer(-1, 1'000'000'000, "the number of steps");
    if (said == distance) return;
    grader::reject("the answer is " + std::to_string(distance) + ", not " + std::to_string(said));
}

}  // namespace

int main(int argc, char** argv) {
    return grader::interact(argc, argv, talk);
}
