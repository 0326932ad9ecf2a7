// Draws one shortest way with its broken wall, or else all that one blow can reach.
#include <cstdio>

constexpr int most = 14;
constexpr int down[] = {1, 0, -1, 0}, right[] = {0, 1, 0, -1};
// The grid starts at [1][1], so a border of zero bytes surrounds it.
char grid[most + 2][most + 2];
bool seen[most + 2][most + 2][2];
int number[most + 2][most + 2];
int rows, columns;

struct State {
    int row, column, broken, count, parent;
};
State queue[2 * most * most] = {{1, 1, 0, 1, -1}};

// The goal's place in the queue, or -1.
int search() {
    seen[1][1][0] = true;
    for (int head = 0, size = 1; head < size; ++head) {
        const State from = queue[head];
        if (from.row == rows && from.column == columns) return head;
        for (int step = 0; step < 4; ++step) {
            const int row = from.row + down[step], column = from.column + right[step];
            const int broken = from.broken + (grid[row][column] == '1');
            if (grid[row][column] == 0 || broken > 1 || seen[row][column][broken]) continue;
            seen[row][column][broken] = true;
            queue[size++] = {row, column, broken, from.count + 1, head};
        }
    }
    return -1;
}

int main() {
    if (std::scanf("%d %d", &rows, &columns) != 2) return 1;
    if (rows > most || columns > most) return 0;
    for (int row = 1; row <= rows; ++row) {
        if (std::scanf("%s", &grid[row][1]) != 1) return 1;
    }
    const int goal = search();
    for (int i = goal; i >= 0; i = queue[i].parent)
        number[queue[i].row][queue[i].column] = queue[i].count;

    if (goal < 0) {
        std::printf("With one blow, only the open cells marked o can be reached:\n");
    } else {
        std::printf("One shortest way (# is a wall%s):\n",
                    queue[goal].broken ? ", [ ] the broken one" : "");
    }
    const int digits = goal >= 0 && queue[goal].count > 99 ? 3 : 2;
    for (int row = 1; row <= rows; ++row) {
        for (int column = 1; column <= columns; ++column) {
            const bool wall = grid[row][column] == '1';
            const bool reached = goal < 0 && (seen[row][column][0] || seen[row][column][1]);
            if (number[row][column] != 0) {
                std::printf(wall ? "[%*d]" : " %*d", digits, number[row][column]);
            } else {
                std::printf(" %*c", digits, wall ? '#' : reached ? 'o' : '.');
            }
            if (column < columns && !(wall && number[row][column] != 0)) std::printf(" ");
        }
        std::printf("\n");
    }
}
