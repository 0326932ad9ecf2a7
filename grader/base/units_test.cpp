#include "base/units.hpp"

#include <gtest/gtest.h>

namespace grader {
namespace {

using std::chrono::milliseconds;

TEST(Units, ReadsOnlyWholeFiniteNumbers) {
    EXPECT_EQ(parse_number("+1.5e1"), 15);
    EXPECT_EQ(parse_integer("-010"), -10);
    for (const char* bad : {"", "+", "+-1", " 1", "1 ", "1,5", "0x1", "nan", "inf", "1e999"}) {
        EXPECT_FALSE(parse_number(bad)) << bad;
    }
    EXPECT_FALSE(parse_integer("1.0"));
    EXPECT_FALSE(parse_integer("9223372036854775808"));
}

TEST(Units, ReadsQuantitiesWithTheirUnit) {
    EXPECT_EQ(parse_duration("1.1 s"), milliseconds(1100));
    EXPECT_EQ(parse_duration("15m"), std::chrono::minutes(15));
    EXPECT_EQ(parse_duration("1d"), std::chrono::hours(24));
    EXPECT_EQ(parse_bytes("256MB"), mib(256));
    EXPECT_EQ(parse_bytes("0.5gib"), mib(512));
    for (const char* bad : {"", "2", "s", "-1s", "1.2.3s", "1sx", "99999999999d"}) {
        EXPECT_FALSE(parse_duration(bad)) << bad;
    }
    EXPECT_FALSE(parse_bytes("256"));
}

TEST(Units, WritesQuantitiesForPeople) {
    EXPECT_EQ(to_string(Duration(1200)), "1.2 ms");
    EXPECT_EQ(to_string(Duration(999'600)), "0.9996 s");
    EXPECT_EQ(to_string(scaled(milliseconds(1000), 1.5)), "1.5 s");
    EXPECT_EQ(to_string(Duration(std::chrono::hours(24))), "86400 s");
    EXPECT_EQ(to_string(Bytes{1023}), "1023 B");
    EXPECT_EQ(to_string(kib(1536)), "1.5 MiB");
    EXPECT_EQ(to_string(gib(2)), "2 GiB");
}

}  // namespace
}  // namespace grader
