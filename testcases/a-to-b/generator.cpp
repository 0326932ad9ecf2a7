#include "grader.hpp"

namespace {

using grader::Output;
using grader::Random;

constexpr long long largest = 1'000'000'000;
// Up to here no step overflows an int, so that only the overflow groups punish one.
constexpr long long modest = 10'000'000;

// Takes up to `steps` random steps from `value`, staying within `bound`.
long long walk(Random& random, long long value, int steps, long long bound) {
    for (; steps > 0 && value * 2 <= bound; --steps) {
        const bool append = random.chance(30) && value * 10 + 1 <= bound;
        value = append ? value * 10 + 1 : value * 2;
    }
    return value;
}

void small(Random& random, Output& out) {
    const int a = random.between(1, 9);
    const long long reached = walk(random, a, random.between(1, 4), largest);
    out << a << ' ' << reached + (random.chance(50) ? random.between(1, 9) : 0);
}

// In 32 bits, 10A + 1 loses 2^32 and lands on B, though every true step from A is beyond B.
void small_wrap(Random& random, Output& out) {
    constexpr long long lost = 1LL << 32;
    // The bounds solve A < 10A + 1 - lost <= largest.
    const long long a = random.between(lost / 9 + 1, (largest + lost - 1) / 10);
    out << a << ' ' << a * 10 + 1 - lost;
}

// B is the bound itself, and A is at or just below a number that doubles up to it.
void small_bound(Random& random, Output& out) {
    const long long a = largest >> random.between(1, 9);
    out << a - random.between(0, 1) << ' ' << largest;
}

void reachable(Random& random, Output& out) {
    const int steps = random.between(3, 20);
    const int a = random.between(1, 200);
    out << a << ' ' << walk(random, a, steps, modest);
}

// One step on the way appends an odd digit other than 1, and no true step makes that number.
void near_miss(Random& random, Output& out) {
    const int before = random.between(0, 5);
    const int after = random.between(0, 10);
    const int a = random.between(1, 200);
    const long long stem = walk(random, a, before, modest / 100);
    const long long stray = stem * 10 + random.pick({3, 5, 7, 9});
    out << a << ' ' << walk(random, stray, after, modest);
}

// B is reachable and above half of the bound.
void long_way(Random& random, Output& out) {
    const int a = random.between(1, 20);
    out << a << ' ' << walk(random, a, 30, largest);
}

}  // namespace

int main(int argc, char** argv) {
    return grader::generate(argc, argv,
                            {{"small", small},
                             {"small-wrap", small_wrap},
                             {"small-bound", small_bound},
                             {"reachable", reachable},
                             {"near-miss", near_miss},
                             {"long-way", long_way}});
}
