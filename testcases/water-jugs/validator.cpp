#include "grader.hpp"

int main() {
    return grader::validate([](grader::Input& in) {
        in.integer(1, 200, "A");
        in.integer(1, 200, "B");
        in.integer(1, 200, "C");
        in.end_line();
    });
}
