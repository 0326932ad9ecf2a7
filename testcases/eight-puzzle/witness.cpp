// The tiles to slide, found by iterative deepening, or the parity that rules the goal out.
#include <cstdio>
#include <cstdlib>

int board[9], slid[32];

int distance(int a, int b) {
    return std::abs(a / 3 - b / 3) + std::abs(a % 3 - b % 3);
}

// Whether `moves` moves in all are enough, when `made` of them are in `slid`.
bool solve(int blank, int made, int moves) {
    int at_least = 0;
    for (int cell = 0; cell < 9; ++cell) {
        if (cell != blank) at_least += distance(cell, board[cell] - 1);
    }
    if (at_least == 0) return true;
    if (made + at_least > moves) return false;
    for (int cell = 0; cell < 9; ++cell) {
        if (distance(cell, blank) != 1 || (made > 0 && board[cell] == slid[made - 1])) continue;
        board[blank] = slid[made] = board[cell];
        if (solve(cell, made + 1, moves)) return true;
        board[cell] = board[blank];
    }
    return false;
}

int main() {
    int blank = 0, inversions = 0;
    for (int cell = 0; cell < 9; ++cell) {
        if (std::scanf("%d", &board[cell]) != 1) return 1;
        if (board[cell] == 0) blank = cell;
        for (int earlier = 0; earlier < cell; ++earlier)
            inversions += board[cell] != 0 && board[earlier] > board[cell];
    }
    if (inversions % 2 == 1) {
        std::printf(
            "Read row by row, the number of pairs of tiles out of order is %d.\n"
            "A move changes it by 0 or 2, so it stays odd. In the goal it is 0.\n",
            inversions);
        return 0;
    }
    int moves = 0;
    while (!solve(blank, 0, moves)) ++moves;
    std::printf(moves == 0 ? "The board is the goal already." : "Slide these tiles in turn:\n");
    for (int i = 0; i < moves; ++i) std::printf(i > 0 ? " %d" : "%d", slid[i]);
    std::printf("\n");
}
