#include "grader.hpp"

int main() {
    return grader::validate([](grader::Input& input) {
        const int side = input.integer(1, 200, "N");
        const int kinds = input.integer(1, 1000, "K");
        input.end_line();
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side; ++column) input.integer(0, kinds, "a cell");
            input.end_line();
        }
        input.integer(0, 10000, "S");
        input.integer(1, side, "X");
        input.integer(1, side, "Y");
        input.end_line();
    });
}
