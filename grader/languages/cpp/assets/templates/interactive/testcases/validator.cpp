// Checks that each of the interactor's inputs is as the statement promises.
#include "grader.hpp"

int main() {
    return grader::validate([](grader::Input& input) {
        input.integer(1, input.integer(1, 1'000'000'000, "N"), "the secret");
        input.end_line();
    });
}
