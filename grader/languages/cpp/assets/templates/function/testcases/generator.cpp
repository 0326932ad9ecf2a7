// Makes the inputs that cases.yaml asks for with `generate`. Take all randomness from `random`.
#include "grader.hpp"

void write_numbers(grader::Random& random, grader::Output& out, int count, int largest) {
    std::vector<int> numbers(count);
    for (int& number : numbers) number = random.between(0, largest);
    out.argument(numbers);
}

// Kinds whose names start with "small" are also searched for counterexamples.
void small(grader::Random& random, grader::Output& out) {
    write_numbers(random, out, random.between(1, 6), 9);
}

void large(grader::Random& random, grader::Output& out) {
    write_numbers(random, out, 100'000, 1'000'000'000);
}

int main(int argc, char** argv) {
    return grader::generate(argc, argv, {{"small", small}, {"large", large}});
}
