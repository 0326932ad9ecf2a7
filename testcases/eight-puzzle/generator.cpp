#include "grader.hpp"

namespace {

using grader::Output;
using grader::Random;

// The goal after `moves` random moves, none of which undoes the one before.
std::string scramble(Random& random, int moves) {
    std::string board = "123456780";
    int blank = 8;
    int previous = blank;
    for (int i = 0; i < moves; ++i) {
        std::vector<int> choices;
        for (int cell = 0; cell < 9; ++cell) {
            const int distance = std::abs(cell / 3 - blank / 3) + std::abs(cell % 3 - blank % 3);
            if (distance == 1 && cell != previous) choices.push_back(cell);
        }
        previous = std::exchange(blank, random.pick(choices));
        std::swap(board[previous], board[blank]);
    }
    return board;
}

// Exchanging two tiles makes a solvable board unsolvable.
std::string spoil(std::string board) {
    std::swap(board[board.find('7')], board[board.find('8')]);
    return board;
}

void write(Output& out, const std::string& board) {
    for (std::size_t row = 0; row < 3; ++row) out.row(board.substr(row * 3, 3));
}

// Seldom unsolvable, since such a board costs a search of the whole space.
void small(Random& random, Output& out) {
    const bool is_spoilt = random.chance(3);
    const std::string board = scramble(random, random.between(0, 14));
    write(out, is_spoilt ? spoil(board) : board);
}

// Within 6 moves, one that wraps across rows is never a short cut.
void near(Random& random, Output& out) {
    write(out, scramble(random, random.between(4, 6)));
}

void far(Random& random, Output& out) {
    write(out, scramble(random, random.between(15, 19)));
}

void unsolvable(Random& random, Output& out) {
    write(out, spoil(scramble(random, random.between(50, 100))));
}

// Far enough for a move that wraps across rows to be a short cut.
void fairly_near(Random& random, Output& out) {
    write(out, scramble(random, random.between(4, 10)));
}

}  // namespace

int main(int argc, char** argv) {
    return grader::generate(argc, argv,
                            {{"small", small},
                             {"near", near},
                             {"far", far},
                             {"unsolvable", unsolvable},
                             {"fairly-near", fairly_near}});
}
