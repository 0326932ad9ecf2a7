#include "engine/explain/shrink.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace grader::explain {
namespace {

using judge::Draws;

// The edits grow with the square of these.
constexpr std::size_t most_edited_draws = 96;
constexpr std::size_t leading_draws = 3;

long double weight_of(const Draws& draws) {
    return std::accumulate(draws.begin(), draws.end(), 0.0L);
}

Draws without(Draws draws, std::size_t start, std::size_t count) {
    const auto first = draws.begin() + static_cast<std::ptrdiff_t>(start);
    draws.erase(first, first + static_cast<std::ptrdiff_t>(std::min(count, draws.size() - start)));
    return draws;
}

Draws with(Draws draws, std::size_t index, std::uint64_t value) {
    draws[index] = value;
    return draws;
}

}  // namespace

bool is_simpler(const judge::Sample& a, const judge::Sample& b) {
    if (a.input.size() != b.input.size()) return a.input.size() < b.input.size();
    if (weight_of(a.draws) != weight_of(b.draws)) return weight_of(a.draws) < weight_of(b.draws);
    return a.draws < b.draws;
}

std::vector<Draws> smaller_draws(const Draws& draws) {
    std::set<Draws> edits;
    for (std::size_t i = 0; i < std::min(draws.size(), most_edited_draws); ++i) {
        const std::uint64_t value = draws[i];
        for (const std::uint64_t lower :
             {std::uint64_t{0}, value / 2, value - value / 8, value - 1}) {
            if (lower < value) edits.insert(with(draws, i, lower));
        }
        edits.insert(without(draws, i, draws.size()));
        for (const std::size_t count : {1U, 2U, 3U, 4U, 5U, 8U}) {
            const Draws shorter = without(draws, i, count);
            edits.insert(shorter);
            // Sizes are drawn first, and an item can only go if its count falls with it.
            for (std::size_t size = 0; size < std::min(i, leading_draws); ++size) {
                if (draws[size] > 0) edits.insert(with(shorter, size, draws[size] - 1));
            }
        }
    }
    return {edits.begin(), edits.end()};
}

}  // namespace grader::explain
