#include <iostream>

int main() {
    int board[3][3];
    for (auto& row : board) {
        for (int& cell : row) std::cin >> cell;
    }

    // Your code goes here: the fewest moves from this board to the goal, or -1 if there is no way.
    int answer = 0;

    std::cout << answer << '\n';
}
