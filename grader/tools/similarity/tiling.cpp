#include "tools/similarity/tiling.hpp"

#include <algorithm>
#include <map>
#include <queue>
#include <tuple>

namespace grader::similarity {
namespace {

constexpr std::size_t shortest_tile = 12;

Hash opening_at(const std::vector<Symbol>& symbols, std::size_t start) {
    Hash hash = 0;
    for (std::size_t i = 0; i < shortest_tile; ++i) hash = combine(hash, symbols[start + i].code);
    return hash;
}

// Every match that cannot be made longer at either end.
std::vector<Tile> whole_matches(const std::vector<Symbol>& a, const std::vector<Symbol>& b) {
    constexpr std::size_t most_repeats = 20;  // A table of zeros matches itself everywhere.
    std::map<Hash, std::vector<std::size_t>> places;
    for (std::size_t j = 0; j + shortest_tile <= b.size(); ++j) {
        std::vector<std::size_t>& known = places[opening_at(b, j)];
        if (known.size() < most_repeats) known.push_back(j);
    }
    const auto agree = [&](std::size_t i, std::size_t j) {
        return i < a.size() && j < b.size() && a[i].code == b[j].code && !a[i].is_given &&
               !b[j].is_given;
    };
    std::vector<Tile> matches;
    std::vector<std::size_t> times_matched(a.size());
    for (std::size_t i = 0; i + shortest_tile <= a.size(); ++i) {
        for (const std::size_t j : places[opening_at(a, i)]) {
            if (i > 0 && j > 0 && agree(i - 1, j - 1)) continue;
            std::size_t length = 0;
            for (; agree(i + length, j + length) && times_matched[i + length] < 2 * most_repeats;
                 ++length)
                ++times_matched[i + length];
            if (length >= shortest_tile) matches.push_back({i, j, length});
        }
    }
    return matches;
}

}  // namespace

std::vector<Tile> matching_tiles(const std::vector<Symbol>& a, const std::vector<Symbol>& b) {
    const auto comes_later = [](const Tile& x, const Tile& y) {
        return std::tie(x.length, y.a, y.b) < std::tie(y.length, x.a, x.b);
    };
    std::priority_queue waiting(comes_later, whole_matches(a, b));
    std::vector<bool> is_taken_in_a(a.size());
    std::vector<bool> is_taken_in_b(b.size());
    std::vector<Tile> tiles;
    while (!waiting.empty()) {
        const Tile match = waiting.top();
        waiting.pop();
        // What longer tiles have left of it goes back into the queue.
        std::size_t start = 0;
        for (std::size_t i = 0; i <= match.length; ++i) {
            if (i < match.length && !is_taken_in_a[match.a + i] && !is_taken_in_b[match.b + i])
                continue;
            if (i - start == match.length) {
                tiles.push_back(match);
                std::fill_n(is_taken_in_a.begin() + static_cast<std::ptrdiff_t>(match.a),
                            match.length, true);
                std::fill_n(is_taken_in_b.begin() + static_cast<std::ptrdiff_t>(match.b),
                            match.length, true);
            } else if (i - start >= shortest_tile) {
                waiting.push({match.a + start, match.b + start, i - start});
            }
            start = i + 1;
        }
    }
    return tiles;
}

}  // namespace grader::similarity
