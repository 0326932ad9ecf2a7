#include "engine/explain/shrink.hpp"

#include <gmock/gmock.h>

namespace grader::explain {

TEST(Shrink, DropsAnItemTogetherWithItsCount) {
    EXPECT_THAT(smaller_draws({3, 7, 8, 9}), testing::Contains(judge::Draws{2, 7, 9}));
}

TEST(Shrink, NeverOffersTheSameDraws) {
    const judge::Draws draws = {0, 1, 0};
    EXPECT_THAT(smaller_draws(draws), testing::Not(testing::Contains(draws)));
    EXPECT_THAT(smaller_draws({}), testing::IsEmpty());
}

TEST(Shrink, AShorterInputWinsAndThenLowerDraws) {
    EXPECT_TRUE(is_simpler({"k", {9, 9}, "1\n"}, {"k", {0}, "10\n"}));
    EXPECT_TRUE(is_simpler({"k", {1, 0}, "2\n"}, {"k", {0, 2}, "1\n"}));
    EXPECT_FALSE(is_simpler({"k", {1}, "1\n"}, {"k", {1}, "1\n"}));
}

}  // namespace grader::explain
