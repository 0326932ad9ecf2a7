#include "grader.hpp"

namespace {

using grader::Output;
using grader::Random;

constexpr int largest = 1000;
constexpr char passage = '0';
constexpr char wall = '1';

struct Grid {
    int rows;
    int columns;
    std::vector<std::string> cells;

    Grid(int height, int width, char fill)
        : rows(height), columns(width), cells(height, std::string(width, fill)) {}
};

// Opens both corners, whatever was put there.
void write(Grid grid, Output& out) {
    grid.cells.front().front() = passage;
    grid.cells.back().back() = passage;
    out << grid.rows << ' ' << grid.columns << '\n';
    for (const std::string& line : grid.cells) out << line << '\n';
}

// Walls at random places, some of which coincide.
Grid scattered(int rows, int columns, int walls, Random& random) {
    Grid grid(rows, columns, passage);
    for (int i = 0; i < walls; ++i) {
        const int at = random.between(0, rows * columns - 1);
        grid.cells[at / columns][at % columns] = wall;
    }
    return grid;
}

// Walls the cells whose row and column add up to `sum`. Every way crosses one of them.
void build_diagonal(Grid& grid, int sum) {
    for (int row = 0; row < grid.rows; ++row) {
        if (sum - row >= 0 && sum - row < grid.columns) grid.cells[row][sum - row] = wall;
    }
}

// Every third diagonal is a wall with a gap at alternate ends, so the way covers 2/3 of the grid.
Grid zigzag_grid(int side) {
    Grid grid(side, side, passage);
    for (int sum = 2; sum < 2 * side - 2; sum += 3) {
        build_diagonal(grid, sum);
        const int top = sum < side ? 0 : sum - side + 1;
        const int gap = sum % 2 == 0 ? top : sum - top;
        grid.cells[gap][sum - gap] = passage;
    }
    return grid;
}

void small(Random& random, Output& out) {
    const int rows = random.between(1, 6);
    const int columns = random.between(1, 6);
    Grid grid(rows, columns, passage);
    for (std::string& line : grid.cells) {
        for (char& cell : line) cell = random.chance(40) ? wall : passage;
    }
    write(grid, out);
}

// Ways that must turn back, which walls at random seldom force.
void small_winding(Random& random, Output& out) {
    const int side = random.between(4, 8);
    const int changes = random.between(0, 4);
    Grid grid = zigzag_grid(side);
    for (int i = 0; i < changes; ++i) {
        const int at = random.between(0, side * side - 1);
        char& cell = grid.cells[at / side][at % side];
        cell = cell == wall ? passage : wall;
    }
    write(grid, out);
}

// The goal is walled in, so the hammer has to last until the end.
Grid guarded(int side, int walls, Random& random) {
    Grid grid = scattered(side, side, walls, random);
    grid.cells[0][1] = passage;
    build_diagonal(grid, 2 * side - 3);
    return grid;
}

// A side of 10 is small enough for a search that queues a state once for every shortest way to it.
template <int side, int walls>
void walled_goal(Random& random, Output& out) {
    write(guarded(side, walls, random), out);
}

template <int rows, int columns, int walls>
void corridor(Random& random, Output& out) {
    Grid grid(rows, columns, passage);
    for (int sum = 0, left = walls; left > 0; --left) {
        sum = random.between(sum + 1, largest - 1 - left);
        build_diagonal(grid, sum);
    }
    write(grid, out);
}

template <int side, int walls>
void sealed(Random& random, Output& out) {
    Grid grid = guarded(side, walls, random);
    build_diagonal(grid, 2 * side - 4);
    write(grid, out);
}

// Walls at random above a short bend to the goal, which no broken wall shortens. The top row and
// the last column are open, so the answer is the same whichever wall is broken, or none.
template <int walls>
void field(Random& random, Output& out) {
    constexpr int last = largest - 1;
    Grid grid = scattered(largest, largest, walls, random);
    for (int row = last - 5; row < last; ++row) grid.cells[row].assign(largest, wall);
    for (const int row : {0, last - 3, last}) grid.cells[row].assign(largest, passage);
    for (int row = 0; row < last - 3; ++row) grid.cells[row][last] = passage;
    for (const int row : {last - 2, last - 1}) grid.cells[row][last - 5] = passage;
    write(grid, out);
}

// The start is walled in, so there is no choice of which wall to break.
void zigzag(Random& /*random*/, Output& out) {
    Grid grid = zigzag_grid(largest);
    build_diagonal(grid, 1);
    write(grid, out);
}

// Two walls across the grid, with gaps at opposite ends. Breaking almost any cell of either saves
// steps, and the first way to reach a cell is never the worse one.
void two_fences(Random& /*random*/, Output& out) {
    Grid grid(largest, largest, passage);
    grid.cells[largest / 3].replace(0, largest - 1, largest - 1, wall);
    grid.cells[2 * largest / 3].replace(1, largest - 1, largest - 1, wall);
    write(grid, out);
}

template <char cell>
void uniform(Random& /*random*/, Output& out) {
    write(Grid(largest, largest, cell), out);
}

// Close to the density at which the open cells fall apart, so the way wanders.
void wandering(Random& random, Output& out) {
    Grid grid = scattered(largest, largest, 480000, random);
    // Clearings keep the corners from being shut in.
    for (int row = 0; row < 30; ++row) {
        grid.cells[row].replace(0, 30, 30, passage);
        grid.cells[largest - 1 - row].replace(largest - 30, 30, 30, passage);
    }
    write(grid, out);
}

// The zigzag, with `closed` of its gaps walled up.
template <int closed>
void gapped_zigzag(Random& random, Output& out) {
    Grid grid = zigzag_grid(largest);
    for (int i = 0; i < closed; ++i)
        build_diagonal(grid, 2 + 3 * random.between(300 * i, 300 * i + 299));
    write(grid, out);
}

}  // namespace

int main(int argc, char** argv) {
    return grader::generate(argc, argv,
                            {{"small", small},
                             {"small-winding", small_winding},
                             {"medium", walled_goal<10, 24>},
                             {"row", corridor<1, largest, 1>},
                             {"column", corridor<largest, 1, 1>},
                             {"wide", corridor<3, largest, 0>},
                             {"tall", corridor<largest, 3, 0>},
                             {"blocked-row", corridor<1, largest, 2>},
                             {"blocked-column", corridor<largest, 1, 2>},
                             {"sealed", sealed<10, 10>},
                             {"open-field", field<0>},
                             {"sparse", field<20000>},
                             {"dense", field<400000>},
                             {"zigzag", zigzag},
                             {"two-fences", two_fences},
                             {"no-walls", uniform<passage>},
                             {"only-walls", uniform<wall>},
                             {"medium-guarded", walled_goal<20, 90>},
                             {"large-guarded", walled_goal<largest, 20000>},
                             {"large-sealed", sealed<largest, 20000>},
                             {"wandering", wandering},
                             {"zigzag-open", gapped_zigzag<0>},
                             {"zigzag-closed-once", gapped_zigzag<1>},
                             {"zigzag-closed-twice", gapped_zigzag<2>}});
}
