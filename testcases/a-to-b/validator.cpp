#include "grader.hpp"

int main() {
    return grader::validate([](grader::Input& input) {
        const int a = input.integer(1, 999'999'999, "A");
        input.integer(a + 1, 1'000'000'000, "B");
        input.end_line();
    });
}
