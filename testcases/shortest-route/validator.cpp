#include "grader.hpp"

int main() {
    return grader::validate([](grader::Input& input) {
        const int towns = input.integer(1, 100'000, "N");
        const int roads = input.integer(0, 200'000, "M");
        input.integer(1, towns, "S");
        input.integer(1, towns, "T");
        input.end_line();
        for (int i = 0; i < roads; ++i) {
            input.integer(1, towns, "u");
            input.integer(1, towns, "v");
            input.end_line();
        }
    });
}
