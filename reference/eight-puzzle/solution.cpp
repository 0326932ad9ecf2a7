// Breadth-first search in which the boards are the vertices and the moves are the edges.
#include <iostream>
#include <queue>
#include <string>
#include <unordered_map>
#include <utility>

// The nine cells, row after row. Only 9! / 2 = 181,440 boards can be reached from any one.
using Board = std::string;

constexpr int side = 3;
constexpr std::pair<int, int> directions[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

int fewest_moves(const Board& start) {
    std::unordered_map<Board, int> moves = {{start, 0}};  // Also tells which boards were seen.
    std::queue<Board> waiting;
    waiting.push(start);
    while (!waiting.empty()) {
        const Board board = waiting.front();
        waiting.pop();
        const int so_far = moves[board];
        if (board == "123456780") return so_far;
        const int blank = board.find('0');
        for (const auto& [down, right] : directions) {
            // Neighbours in the string need not be neighbours on the board.
            const int row = blank / side + down;
            const int column = blank % side + right;
            if (row < 0 || row >= side || column < 0 || column >= side) continue;
            Board next = board;
            std::swap(next[blank], next[row * side + column]);
            const bool is_new = moves.try_emplace(next, so_far + 1).second;
            if (is_new) waiting.push(next);
        }
    }
    return -1;
}

int main() {
    Board start(side * side, ' ');
    for (char& cell : start) std::cin >> cell;
    std::cout << fewest_moves(start) << '\n';
}
