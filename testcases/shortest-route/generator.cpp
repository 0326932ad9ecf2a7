#include "grader.hpp"

namespace {

using grader::Output;
using grader::Random;
using Roads = std::vector<std::pair<int, int>>;

constexpr int most_towns = 100'000;
constexpr int most_roads = 200'000;

// Asks for a route from the first town to the last, counted from 0. Renumbers the towns and mixes
// the roads, so that no order gives the route away.
void write_mixed(Random& random, Output& out, int towns, Roads roads) {
    std::vector<int> number(towns);
    for (int town = 0; town < towns; ++town) number[town] = town + 1;
    random.shuffle(number);
    random.shuffle(roads);
    out << towns << ' ' << roads.size() << ' ' << number.front() << ' ' << number.back() << '\n';
    for (auto [u, v] : roads) {
        if (random.chance(50)) std::swap(u, v);
        out << number[u] << ' ' << number[v] << '\n';
    }
}

Roads line_of(int towns) {
    Roads roads;
    for (int town = 1; town < towns; ++town) roads.emplace_back(town - 1, town);
    return roads;
}

// Adds `count` roads among the towns from `first` to `last`, none spanning more than `reach`.
void scatter(Random& random, Roads& roads, int count, int first, int last, int reach) {
    for (int i = 0; i < count; ++i) {
        const int u = random.between(first, last);
        roads.emplace_back(u, random.between(u, u + reach < last ? u + reach : last));
    }
}

// Anything goes: loops, repeats, towns without roads, S = T.
void small(Random& random, Output& out) {
    const int towns = random.between(1, 7);
    const int roads = random.between(0, 10);
    const auto town = [&] { return random.between(1, towns); };
    out << towns << ' ' << roads << ' ' << town() << ' ' << town() << '\n';
    for (int i = 0; i < roads; ++i) out << town() << ' ' << town() << '\n';
}

// A line with short cuts: many routes, of different lengths.
void write_short_cuts(Random& random, Output& out, int towns, int cuts, int reach) {
    Roads roads = line_of(towns);
    scatter(random, roads, cuts, 0, towns - 1, reach);
    write_mixed(random, out, towns, roads);
}

void small_detours(Random& random, Output& out) {
    const int towns = random.between(3, 8);
    write_short_cuts(random, out, towns, random.between(1, 6), towns);
}

void detours(Random& random, Output& out) {
    const int towns = random.between(30, 300);
    write_short_cuts(random, out, towns, towns, 8);
}

// S and T each lead to many towns. One pair of those is joined directly, the others through a town
// between them, so searches from both ends meet first on a longer route.
void two_ways(Random& random, Output& out) {
    const int ways = random.between(20, 40);
    const int goal = 3 * ways + 1;
    Roads roads = {{1, 3}};
    for (int first = 1; first < goal; first += 3) {
        roads.emplace_back(0, first);
        roads.emplace_back(first, first + 1);
        roads.emplace_back(first + 1, first + 2);
        roads.emplace_back(first + 2, goal);
    }
    write_mixed(random, out, goal + 1, roads);
}

// Half of the towns form the one route. The rest, with most of the roads, are a dead end beside S.
void large(Random& random, Output& out) {
    constexpr int half = most_towns / 2;
    Roads roads = line_of(most_towns);
    roads[half - 1].first = 0;
    scatter(random, roads, most_roads - most_towns + 1, 0, half - 1, 2000);
    write_mixed(random, out, most_towns, roads);
}

void line(Random& random, Output& out) {
    write_mixed(random, out, most_towns, line_of(most_towns));
}

// Two connected halves, with S in one and T in the other.
void write_islands(Random& random, Output& out, int towns) {
    const int half = towns / 2;
    Roads roads = line_of(towns);
    roads.erase(roads.begin() + half - 1);
    scatter(random, roads, half + 1, 0, half - 1, half);
    scatter(random, roads, half + 1, half, towns - 1, half);
    write_mixed(random, out, towns, roads);
}

void islands(Random& random, Output& out) {
    write_islands(random, out, random.between(10, 300));
}

void large_islands(Random& random, Output& out) {
    write_islands(random, out, most_towns);
}

// Each diamond doubles the shortest routes, and so the work of a search that queues a town twice.
void diamonds(Random& random, Output& out) {
    const int count = random.between(500, 1000);
    Roads roads;
    for (int top = 0; top < count * 3; top += 3) {
        for (const int side : {top + 1, top + 2}) {
            roads.emplace_back(top, side);
            roads.emplace_back(side, top + 3);
        }
    }
    write_mixed(random, out, count * 3 + 1, roads);
}

// Nearly every town waits in the queue at once, and T lies behind one of them.
void star(Random& random, Output& out) {
    Roads roads = {{1, most_towns - 1}};
    for (int town = 1; town < most_towns - 1; ++town) roads.emplace_back(0, town);
    write_mixed(random, out, most_towns, roads);
}

// A short line, buried in loops and repeats.
void repeats(Random& random, Output& out) {
    const int towns = random.between(5, 9);
    write_short_cuts(random, out, towns, most_roads - towns + 1, 1);
}

void large_detours(Random& random, Output& out) {
    write_short_cuts(random, out, most_towns, most_roads - most_towns + 1, 2000);
}

}  // namespace

int main(int argc, char** argv) {
    return grader::generate(argc, argv,
                            {{"small", small},
                             {"small-detours", small_detours},
                             {"detours", detours},
                             {"two-ways", two_ways},
                             {"large", large},
                             {"line", line},
                             {"islands", islands},
                             {"diamonds", diamonds},
                             {"star", star},
                             {"repeats", repeats},
                             {"large-detours", large_detours},
                             {"large-islands", large_islands}});
}
