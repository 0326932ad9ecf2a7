// The statement's constraints as code. `grader verify` holds every input to them.
#include "grader.hpp"

int main() {
    return grader::validate([](grader::Input& input) {
        const int n = input.integer(1, 100'000, "N");
        input.end_line();
        for (int i = 0; i < n; ++i) input.integer(0, 1'000'000'000, "a number");
        input.end_line();
    });
}
