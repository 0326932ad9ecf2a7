// The parts of two programs that match, found by Wise's greedy string tiling.
#pragma once

#include "tools/similarity/reading.hpp"

namespace grader::similarity {

/// The symbols from `a` in one program and from `b` in the other.
struct Tile {
    std::size_t a = 0;
    std::size_t b = 0;
    std::size_t length = 0;
};

/// The longest first. No two overlap, and none starts in the given code.
std::vector<Tile> matching_tiles(const std::vector<Symbol>& a, const std::vector<Symbol>& b);

}  // namespace grader::similarity
