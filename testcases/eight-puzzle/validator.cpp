#include "grader.hpp"

int main() {
    return grader::validate([](grader::Input& in) {
        bool seen[9] = {};
        for (int row = 0; row < 3; ++row) {
            for (int column = 0; column < 3; ++column) {
                const int tile = in.integer(0, 8, "a tile");
                in.require(!seen[tile], std::to_string(tile) + " appears twice");
                seen[tile] = true;
            }
            in.end_line();
        }
    });
}
