// Talks to the student's program. Only this side reads the case's input. Students get this file in
// a handout, so keep the secrets in the inputs.
#include "grader.hpp"

void talk(grader::Tokens& input, grader::StudentProgram& program) {
    const int n = input.integer(1, 1'000'000'000, "N");
    const int secret = input.integer(1, n, "the secret");
    program << n << '\n';
    for (int guesses = 0; guesses < 30; ++guesses) {
        const int guess = program.integer(1, n, "a guess");
        program << (guess < secret ? "higher" : guess > secret ? "lower" : "right") << '\n';
        if (guess == secret)
            return;  // For a share of the case, call grader::give_score(0.5, "why").
    }
    grader::reject("none of the 30 guesses was right");
}

int main(int argc, char** argv) {
    return grader::interact(argc, argv, talk);
}
