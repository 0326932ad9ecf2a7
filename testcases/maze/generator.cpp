#include "grader.hpp"

namespace {

using grader::Output;
using grader::Random;

constexpr int largest = 100;
// For the groups that are not about the bounds, so that a table one too short passes them.
constexpr int nearly_largest = largest - 1;
constexpr char passage = '1';
constexpr char wall = '0';

struct Grid {
    int rows;
    int columns;
    std::vector<std::string> cells;

    Grid(int height, int width, char fill)
        : rows(height), columns(width), cells(height, std::string(width, fill)) {}

    bool contains(int row, int column) const {
        return row >= 0 && row < rows && column >= 0 && column < columns;
    }
};

void write(const Grid& grid, Output& out) {
    out << grid.rows << ' ' << grid.columns << '\n';
    for (const std::string& line : grid.cells) out << line << '\n';
}

std::vector<std::pair<int, int>> neighbours(int row, int column) {
    return {{row, column + 1}, {row + 1, column}, {row, column - 1}, {row - 1, column}};
}

int passages_beside(const Grid& grid, int row, int column) {
    int count = 0;
    for (const auto& [r, c] : neighbours(row, column))
        count += static_cast<int>(grid.contains(r, c) && grid.cells[r][c] == passage);
    return count;
}

// Digs depth-first without closing a loop, which makes long, winding corridors.
void dig(Grid& grid, int row, int column, Random& random) {
    grid.cells[row][column] = passage;
    auto next = neighbours(row, column);
    random.shuffle(next);
    for (const auto& [r, c] : next) {
        if (grid.contains(r, c) && grid.cells[r][c] == wall && passages_beside(grid, r, c) == 1)
            dig(grid, r, c, random);
    }
}

// Corridors, and then `holes` cells opened at random to give a choice of ways.
Grid maze(int rows, int columns, int holes, Random& random) {
    Grid grid(rows, columns, wall);
    dig(grid, 0, 0, random);
    // Where the digging missed the goal, a tunnel leads from it up to a corridor.
    for (int row = rows - 1, column = columns - 1; grid.cells[row][column] == wall;) {
        grid.cells[row][column] = passage;
        --(row > 0 ? row : column);
    }
    for (int i = 0; i < holes; ++i) {
        const int at = random.between(0, rows * columns - 1);
        grid.cells[at / columns][at % columns] = passage;
    }
    return grid;
}

void small(Random& random, Output& out) {
    const int rows = random.between(2, 7);
    const int columns = random.between(2, 7);
    const int holes = random.between(0, rows * columns / 3);
    write(maze(rows, columns, holes, random), out);
}

// Many ways are equally short, which shows a search that takes each of them.
void small_open(Random& random, Output& out) {
    const int rows = random.between(2, 8);
    const int columns = random.between(2, 8);
    write(Grid(rows, columns, passage), out);
}

void medium(Random& random, Output& out) {
    const int rows = random.between(12, 20);
    const int columns = random.between(12, 20);
    write(maze(rows, columns, 25, random), out);
}

// Opens a way to the goal that only ever leads right and down.
Grid with_staircase(Grid grid, Random& random) {
    int down = grid.rows - 1;
    int right = grid.columns - 1;
    for (grid.cells[down][right] = passage; down + right > 0; grid.cells[down][right] = passage)
        --(random.between(1, down + right) <= down ? down : right);
    return grid;
}

// Many ways, of which the shortest never turns away from the goal.
void straight_on(Random& random, Output& out) {
    const int rows = random.between(12, 16);
    const int columns = random.between(12, 16);
    write(with_staircase(maze(rows, columns, 15, random), random), out);
}

template <int rows, int columns>
void staircase(Random& random, Output& out) {
    write(with_staircase(Grid(rows, columns, wall), random), out);
}

// One way only, so it is dug again until it reaches the goal without a tunnel.
void corridors(Random& random, Output& out) {
    Grid grid(nearly_largest, nearly_largest, wall);
    while (grid.cells.back().back() == wall) {
        grid = Grid(nearly_largest, nearly_largest, wall);
        dig(grid, 0, 0, random);
    }
    write(grid, out);
}

// Few enough holes that not many ways are equally short.
void loops(Random& random, Output& out) {
    const int holes = random.between(50, 100);
    write(maze(40, 40, holes, random), out);
}

template <int side>
void no_walls(Random& /*random*/, Output& out) {
    write(Grid(side, side, passage), out);
}

// Rooms of two by two cells along the diagonal. Each doubles the ways, and all are equally short.
void diamonds(Random& /*random*/, Output& out) {
    Grid grid(nearly_largest, nearly_largest, wall);
    for (int corner = 0; corner + 2 < nearly_largest; corner += 2) {
        grid.cells[corner].replace(corner, 2, 2, passage);
        grid.cells[corner + 1].replace(corner, 3, 3, passage);
    }
    grid.cells.back().back() = passage;
    write(grid, out);
}

// Every third diagonal is a wall with a gap at alternate ends, so the way covers 2/3 of the grid.
template <int side>
void zigzag(Random& /*random*/, Output& out) {
    Grid grid(side, side, passage);
    for (int sum = 2; sum < 2 * side - 2; sum += 3) {
        const int top = sum < side ? 0 : sum - side + 1;
        const int bottom = sum - top;
        const int gap = sum % 2 == 0 ? top : bottom;
        for (int row = top; row <= bottom; ++row) {
            if (row != gap) grid.cells[row][sum - row] = wall;
        }
    }
    write(grid, out);
}

template <int rows, int columns>
void winding(Random& random, Output& out) {
    write(maze(rows, columns, 0, random), out);
}

void largest_loops(Random& random, Output& out) {
    const int holes = random.between(200, 5000);
    write(maze(largest, largest, holes, random), out);
}

}  // namespace

int main(int argc, char** argv) {
    return grader::generate(argc, argv,
                            {{"small", small},
                             {"small-open", small_open},
                             {"medium", medium},
                             {"straight-on", straight_on},
                             {"wide", staircase<2, largest>},
                             {"tall", staircase<largest, 2>},
                             {"largest", staircase<largest, largest>},
                             {"corridors", corridors},
                             {"loops", loops},
                             {"no-walls", no_walls<nearly_largest>},
                             {"diamonds", diamonds},
                             {"zigzag", zigzag<nearly_largest>},
                             {"wide-winding", winding<2, largest>},
                             {"tall-winding", winding<largest, 2>},
                             {"largest-winding", winding<largest, largest>},
                             {"largest-loops", largest_loops},
                             {"largest-no-walls", no_walls<largest>},
                             {"largest-zigzag", zigzag<largest>}});
}
