#include "tools/similarity/tiling.hpp"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace grader::similarity {
namespace {

TEST(Tiling, FindsBlocksThatChangedPlacesAndCoversNothingTwice) {
    std::mt19937 random(15);
    for (int round = 0; round < 100; ++round) {
        std::vector<Symbol> a(60 + random() % 100);
        for (Symbol& symbol : a) symbol.code = random() % 20;
        std::vector<Symbol> b = a;
        std::rotate(b.begin(), b.begin() + 20 + static_cast<int>(random() % 20), b.end());
        std::set<std::size_t> in_a;
        std::set<std::size_t> in_b;
        const std::vector<Tile> tiles = matching_tiles(a, b);
        for (const Tile& tile : tiles) {
            for (std::size_t i = 0; i < tile.length; ++i) {
                ASSERT_EQ(a.at(tile.a + i).code, b.at(tile.b + i).code);
                ASSERT_TRUE(in_a.insert(tile.a + i).second && in_b.insert(tile.b + i).second);
            }
        }
        EXPECT_EQ(tiles.size(), 2);
        EXPECT_EQ(in_a.size(), a.size());
    }
}

}  // namespace
}  // namespace grader::similarity
