// The statement's constraints as code. `grader verify` holds every input to them.
#include "grader.hpp"

int main() {
    return grader::validate([](grader::Input& input) {
        const auto numbers = input.argument<std::vector<int>>();
        input.require(!numbers.empty() && numbers.size() <= 100'000, "give 1 to 100000 numbers");
        for (const int number : numbers) {
            input.require(number >= 0 && number <= 1'000'000'000, "a number is out of range");
        }
    });
}
