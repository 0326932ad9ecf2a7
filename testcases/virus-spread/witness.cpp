// Draws the dish after S seconds, and says when the cell that is asked for was taken.
#include <cstdio>

constexpr int most = 12;
constexpr int down[] = {1, 0, -1, 0}, right[] = {0, 1, 0, -1};
// The dish starts at [1][1], so a border of empty cells surrounds it.
int virus[most + 2][most + 2], taken_in[most + 2][most + 2];

// The lowest kind that was beside the cell when this second began, or 0.
int first_to_arrive(int row, int column, int second) {
    int lowest = 0;
    for (int step = 0; step < 4; ++step) {
        const int r = row + down[step], c = column + right[step];
        if (virus[r][c] != 0 && taken_in[r][c] < second && (lowest == 0 || virus[r][c] < lowest))
            lowest = virus[r][c];
    }
    return lowest;
}

int main() {
    int side, kinds, seconds, x, y;
    if (std::scanf("%d %d", &side, &kinds) != 2) return 1;
    if (side > most) return 0;
    for (int cell = 0; cell < side * side; ++cell) {
        if (std::scanf("%d", &virus[cell / side + 1][cell % side + 1]) != 1) return 1;
    }
    if (std::scanf("%d %d %d", &seconds, &x, &y) != 3) return 1;

    for (int second = 1; second <= seconds && second < 2 * side; ++second) {
        for (int row = 1; row <= side; ++row) {
            for (int column = 1; column <= side; ++column) {
                if (virus[row][column] != 0) continue;
                virus[row][column] = first_to_arrive(row, column, second);
                taken_in[row][column] = second;
            }
        }
    }

    std::printf("After %d second%s:\n", seconds, seconds == 1 ? "" : "s");
    const int digits = std::snprintf(nullptr, 0, "%d", kinds);
    for (int row = 1; row <= side; ++row) {
        for (int column = 1; column <= side; ++column) {
            const bool asked = row == x && column == y;
            std::printf(asked ? "[%*d]" : " %*d", digits, virus[row][column]);
            if (!asked && column < side) std::printf(" ");
        }
        std::printf("\n");
    }
    std::printf("Row %d, column %d ", x, y);
    if (virus[x][y] == 0) {
        std::printf("is still empty.\n");
    } else if (taken_in[x][y] == 0) {
        std::printf("has held virus %d from the start.\n", virus[x][y]);
    } else {
        std::printf("was taken by virus %d in second %d.\n", virus[x][y], taken_in[x][y]);
    }
}
