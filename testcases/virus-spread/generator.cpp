#include "grader.hpp"

namespace {

using grader::Output;
using grader::Random;
using Dish = std::vector<std::vector<int>>;

constexpr int largest = 200;
constexpr int most_kinds = 1000;
constexpr int longest_wait = 10000;

struct Question {
    int seconds;
    int row;  // From 0, like the column.
    int column;
};

Dish empty_dish(int side) {
    return Dish(side, std::vector<int>(side));
}

void write(const Dish& dish, int kinds, Question question, Output& out) {
    out << dish.size() << ' ' << kinds << '\n';
    for (const std::vector<int>& line : dish) out.row(line);
    out << question.seconds << ' ' << question.row + 1 << ' ' << question.column + 1 << '\n';
}

void write_scattered(int side, int kinds, int sources, int seconds, Random& random, Output& out) {
    const int row = random.between(0, side - 1);
    const int column = random.between(0, side - 1);
    Dish dish = empty_dish(side);
    for (int i = 0; i < sources; ++i) {
        const int at = random.between(0, side * side - 1);
        dish[at / side][at % side] = random.between(1, kinds);
    }
    write(dish, kinds, {seconds, row, column}, out);
}

void small(Random& random, Output& out) {
    const int side = random.between(1, 4);
    const int kinds = random.between(1, 4);
    const int sources = random.between(0, side + 1);
    const int seconds = random.between(0, 2 * side - 1);
    write_scattered(side, kinds, sources, seconds, random, out);
}

// The dish is full long before the time is up, which shows a search that goes on.
void small_long_wait(Random& random, Output& out) {
    const int side = random.between(1, 4);
    const int seconds = random.between(0, 300);
    write_scattered(side, 2, side, seconds, random, out);
}

// Many sources reach one cell in the same second. Virus 1 is a step too far to win it.
template <int side>
void tie(Random& random, Output& out) {
    const int radius = random.between(side / 4, side / 3);
    const int row = random.between(radius, side - 1 - radius);
    const int column = random.between(radius, side - 1 - radius);
    Dish dish = empty_dish(side);
    for (int r = 0; r < side; ++r) {
        for (int c = 0; c < side; ++c) {
            const int distance = std::abs(r - row) + std::abs(c - column);
            if (distance == radius) dish[r][c] = random.between(2, most_kinds);
            if (distance == radius + 1) dish[r][c] = 1;
        }
    }
    write(dish, most_kinds, {radius, row, column}, out);
}

// The longest journey there is, from one corner to the opposite one. With one kind, a program which
// is slow only over long waits passes.
template <int row, int column, int seconds, int kinds = 1>
void crossing(Random& random, Output& out) {
    Dish dish = empty_dish(largest);
    dish[largest - 1 - row][largest - 1 - column] = random.between(1, kinds);
    write(dish, kinds, {seconds, row, column}, out);
}

// Each kind starts in one cell, and one source is nearer to the question than any other: no ties.
template <int sources>
void waiting(Random& random, Output& out) {
    const int row = random.between(0, largest - 1);
    const int column = random.between(0, largest - 4);
    Dish dish = empty_dish(largest);
    const int nearest = random.between(1, sources);
    for (int kind = 1; kind <= sources; ++kind) {
        const int r = kind == nearest ? row : random.between(0, largest - 1);
        const int c = kind == nearest ? column + 3 : random.between(0, largest - 1);
        if (kind == nearest || std::abs(r - row) + std::abs(c - column) > 3) dish[r][c] = kind;
    }
    write(dish, most_kinds, {longest_wait, row, column}, out);
}

void full(Random& random, Output& out) {
    Dish dish = empty_dish(largest);
    for (std::vector<int>& line : dish) {
        for (int& virus : line) virus = random.between(1, most_kinds);
    }
    dish.back().back() = most_kinds;
    write(dish, most_kinds, {longest_wait, largest - 1, largest - 1}, out);
}

// More sources than there are kinds, and the last ones decide.
void last_cell_free(Random& random, Output& out) {
    constexpr int side = 40;
    Dish dish = empty_dish(side);
    for (std::vector<int>& line : dish) {
        for (int& virus : line) virus = random.between(1, most_kinds);
    }
    dish.back().back() = 0;
    write(dish, most_kinds, {1, side - 1, side - 1}, out);
}

template <int seconds>
void sterile(Random& /*random*/, Output& out) {
    write(empty_dish(largest), most_kinds, {seconds, largest - 1, largest - 1}, out);
}

// Sources anywhere, so that kinds repeat and tie during a long wait.
template <int sources>
void scattered(Random& random, Output& out) {
    write_scattered(largest, most_kinds, sources, longest_wait, random, out);
}

}  // namespace

int main(int argc, char** argv) {
    constexpr int last = largest - 1;
    return grader::generate(argc, argv,
                            {{"small", small},
                             {"small-long-wait", small_long_wait},
                             {"tie", tie<12>},
                             {"large-tie", tie<40>},
                             {"just-in-time", crossing<last, last, 2 * last>},
                             {"just-in-time-back", crossing<0, 0, 2 * last>},
                             {"a-second-short", crossing<0, last, 2 * last - 1>},
                             {"lone-source", crossing<last, 0, longest_wait, most_kinds>},
                             {"sparse", waiting<30>},
                             {"crowded", waiting<most_kinds>},
                             {"full", full},
                             {"last-cell-free", last_cell_free},
                             {"sterile", sterile<1>},
                             {"sterile-long-wait", sterile<longest_wait>},
                             {"few-scattered", scattered<30>},
                             {"many-scattered", scattered<5000>},
                             {"largest-tie", tie<largest>},
                             {"any-kind-in-time", crossing<last, last, 2 * last, most_kinds>},
                             {"any-kind-back", crossing<0, 0, 2 * last, most_kinds>},
                             {"any-kind-short", crossing<0, last, 2 * last - 1, most_kinds>}});
}
