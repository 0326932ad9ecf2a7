#include "grader.hpp"

int main(int argc, char** argv) {
    using grader::Tokens;
    return grader::check(argc, argv, [](Tokens& input, Tokens& /*answer*/, Tokens& output) {
        const int n = input.integer(2, 1'000'000, "N");
        if (n % output.integer(2, n, "the divisor") != 0) grader::reject("it does not divide N");
    });
}
