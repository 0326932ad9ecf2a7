// Draws one shortest way, with its cells numbered.
#include <cstdio>

constexpr int most = 18;
constexpr int down[] = {1, 0, -1, 0}, right[] = {0, 1, 0, -1};
// The grid starts at [1][1], so a border of closed cells surrounds it.
char grid[most + 2][most + 2];
int count[most + 2][most + 2], last_step[most + 2][most + 2];
bool on_way[most + 2][most + 2];

struct Cell {
    int row, column;
};

int main() {
    int rows, columns;
    if (std::scanf("%d %d", &rows, &columns) != 2) return 1;
    if (rows > most || columns > most) return 0;
    for (int row = 1; row <= rows; ++row) {
        if (std::scanf("%s", &grid[row][1]) != 1) return 1;
    }

    Cell queue[most * most] = {{1, 1}};
    count[1][1] = 1;
    for (int head = 0, size = 1; head < size; ++head) {
        const Cell from = queue[head];
        for (int step = 0; step < 4; ++step) {
            const int row = from.row + down[step], column = from.column + right[step];
            if (grid[row][column] != '1' || count[row][column] != 0) continue;
            count[row][column] = count[from.row][from.column] + 1;
            last_step[row][column] = step;
            queue[size++] = {row, column};
        }
    }
    for (Cell at{rows, columns}; count[at.row][at.column] != 0;) {
        on_way[at.row][at.column] = true;
        const int step = last_step[at.row][at.column];
        at = {at.row - down[step], at.column - right[step]};
    }

    std::printf("One shortest way (# is a wall):\n");
    const int width = count[rows][columns] < 100 ? 3 : 4;
    for (int row = 1; row <= rows; ++row) {
        for (int column = 1; column <= columns; ++column) {
            if (on_way[row][column]) {
                std::printf("%*d", width, count[row][column]);
            } else {
                std::printf("%*c", width, grid[row][column] == '1' ? '.' : '#');
            }
        }
        std::printf("\n");
    }
}
