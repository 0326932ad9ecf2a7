#include "grader.hpp"

namespace {

bool has_way(std::vector<std::string> grid, int rows, int columns) {
    std::vector<std::pair<int, int>> waiting = {{0, 0}};
    while (!waiting.empty()) {
        const auto [row, column] = waiting.back();
        waiting.pop_back();
        if (row < 0 || row >= rows || column < 0 || column >= columns) continue;
        if (std::exchange(grid[row][column], '0') == '0') continue;
        if (row == rows - 1 && column == columns - 1) return true;
        for (const int step : {-1, 1}) {
            waiting.emplace_back(row + step, column);
            waiting.emplace_back(row, column + step);
        }
    }
    return false;
}

void read_maze(grader::Input& input) {
    const int rows = input.integer(2, 100, "N");
    const int columns = input.integer(2, 100, "M");
    input.end_line();
    std::vector<std::string> grid(rows);
    for (std::string& line : grid) {
        line = input.word("01", columns, columns, "a row");
        input.end_line();
    }
    input.require(has_way(grid, rows, columns), "open cells must join the two corners");
}

}  // namespace

int main() {
    return grader::validate(read_maze);
}
