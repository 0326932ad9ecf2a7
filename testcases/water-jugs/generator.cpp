#include "grader.hpp"

namespace {

using grader::Output;
using grader::Random;

void small(Random& random, Output& out) {
    out << random.between(1, 12) << ' ' << random.between(1, 12) << ' ' << random.between(1, 12)
        << '\n';
}

// The second jug cannot take all the water, so that 0 is no part of the answer.
void large(Random& random, Output& out) {
    out << random.between(150, 200) << ' ' << random.between(150, 199) << " 200\n";
}

// The third jug is the largest, but may not fill both others, so a pour can end in either way.
void tight(Random& random, Output& out) {
    const int a = random.between(10, 99);
    const int b = random.between(10, 99);
    const int c = random.between((a > b ? a : b) + 1, a + b);
    out << a << ' ' << b << ' ' << c << '\n';
}

// The second jug can take all the water.
void roomy(Random& random, Output& out) {
    const int c = random.between(2, 100);
    out << random.between(1, c) << ' ' << random.between(c, 199) << ' ' << c << '\n';
}

void any_large(Random& random, Output& out) {
    out << random.between(150, 200) << ' ' << random.between(150, 200) << ' '
        << random.between(150, 200) << '\n';
}

}  // namespace

int main(int argc, char** argv) {
    return grader::generate(argc, argv,
                            {{"small", small},
                             {"large", large},
                             {"tight", tight},
                             {"roomy", roomy},
                             {"any-large", any_large}});
}
