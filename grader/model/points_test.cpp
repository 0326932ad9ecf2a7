#include "model/points.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace grader {
namespace {

TEST(Points, AShareIsRoundedOnceHalfUp) {
    EXPECT_EQ(to_string(share_of({10000}, 1, 3)), "33.33");
    EXPECT_EQ(to_string(share_of({10000}, 2, 3)), "66.67");
    EXPECT_EQ(to_string(share_of({100}, 1, 8)), "0.13");
    EXPECT_EQ(to_string(share_of({10000}, 7, 10)), "70");
    EXPECT_EQ(to_string(share_of({100}, 0, 0)), "0");
}

TEST(Points, AShareIsTheNearestHundredth) {
    EXPECT_TRUE(rc::check([] {
        const auto total = *rc::gen::inRange<std::int64_t>(0, 100'000'001);
        const auto whole = *rc::gen::inRange<std::int64_t>(1, 10'001);
        const auto part = *rc::gen::inRange<std::int64_t>(0, whole + 1);
        const std::int64_t excess =
            share_of({total}, part, whole).hundredths * whole - total * part;
        RC_ASSERT(-whole < 2 * excess && 2 * excess <= whole);
    }));
}

TEST(Points, ReadsWhatItWrites) {
    EXPECT_TRUE(rc::check([] {
        const Points points{*rc::gen::inRange<std::int64_t>(0, 100'000'001)};
        RC_ASSERT(parse_points(to_string(points)).value_or(Points{-1}).hundredths ==
                  points.hundredths);
    }));
    for (const char* bad : {"", "-1", "0.125", "1000000.01", "1,5", "ten", "nan"}) {
        EXPECT_FALSE(parse_points(bad)) << bad;
    }
}

}  // namespace
}  // namespace grader
