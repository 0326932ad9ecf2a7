#include <gtest/gtest.h>

#include "tally.h"

TEST(Basics, StartsAtZero) {
    const Tally tally;
    EXPECT_EQ(tally.total(), 0);
}

TEST(Basics, AddsUp) {
    Tally tally;
    tally.add(5);
    tally.add(-2);
    EXPECT_EQ(tally.total(), 3);
}
