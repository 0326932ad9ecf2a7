// Stores no boards. The parity of the inversions tells whether there is a way; then depth-first
// searches go ever deeper, and turn back where the tiles are too far from home (IDA*).
#include <cstdio>
#include <cstdlib>

int board[9];

int distance(int a, int b) { return std::abs(a / 3 - b / 3) + std::abs(a % 3 - b % 3); }

bool solve(int blank, int previous, int moves_left) {
    int needed = 0;
    for (int i = 0; i < 9; ++i)
        if (board[i]) needed += distance(i, board[i] - 1);
    if (needed == 0) return true;
    if (needed > moves_left) return false;
    for (int i = 0; i < 9; ++i) {
        if (i == previous || distance(i, blank) != 1) continue;
        board[blank] = board[i];
        board[i] = 0;
        if (solve(i, blank, moves_left - 1)) return true;
        board[i] = board[blank];
        board[blank] = 0;
    }
    return false;
}

int main() {
    int blank = 0, inversions = 0;
    for (int i = 0; i < 9; ++i) {
        std::scanf("%d", &board[i]);
        if (board[i] == 0) blank = i;
        for (int j = 0; j < i; ++j) inversions += board[i] && board[j] > board[i];
    }
    int moves = -1;
    if (inversions % 2 == 0)
        for (moves = 0; !solve(blank, -1, moves);) ++moves;
    std::printf("%d\n", moves);
}
