#include <gtest/gtest.h>

#include "tally.h"

TEST(Large, PassesTheRangeOfInt) {
    Tally tally;
    for (int i = 0; i < 1000; ++i) tally.add(1'000'000'000);
    EXPECT_EQ(tally.total(), 1'000'000'000'000);
}
