// Makes the inputs that cases.yaml asks for with `generate`. Take all randomness from `random`.
#include "grader.hpp"

// Kinds whose names start with "small" are also searched for counterexamples.
void small(grader::Random& random, grader::Output& out) {
    const int n = random.between(1, 50);
    out << n << ' ' << random.between(1, n) << '\n';
}

void large(grader::Random& random, grader::Output& out) {
    out << 1'000'000'000 << ' ' << random.between(1, 1'000'000'000) << '\n';
}

int main(int argc, char** argv) {
    return grader::generate(argc, argv, {{"small", small}, {"large", large}});
}
