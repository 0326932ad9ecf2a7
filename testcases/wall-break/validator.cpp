#include "grader.hpp"

int main() {
    return grader::validate([](grader::Input& input) {
        const int rows = input.integer(1, 1000, "N");
        const int columns = input.integer(1, 1000, "M");
        input.end_line();
        for (int row = 1; row <= rows; ++row) {
            const std::string line = input.word("01", columns, columns, "a row");
            input.require(row != 1 || line.front() == '0', "the top left cell must be open");
            input.require(row != rows || line.back() == '0', "the bottom right cell must be open");
            input.end_line();
        }
    });
}
