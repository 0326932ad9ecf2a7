#include "base/time.hpp"

#include <gtest/gtest.h>

namespace grader {
namespace {

std::string time_in_utc(std::string_view text) {
    const std::optional<WrittenTime> time = parse_time(text);
    if (!time) return "refused";
    if (!time->utc_offset) return format_time(time->wall);
    return format_time(instant_at(time->wall, *time->utc_offset), {});
}

TEST(Time, OneMomentHasManySpellings) {
    for (const char* text :
         {"2026-10-05T23:59:00+09:00", "2026-10-05 23:59 +0900", " 2026-10-05T23:59+09 ",
          "2026-10-05T14:59:00.999Z", "2026-10-05t14:59z", "2026-10-05 14:59:00 UTC",
          "2026-10-05T11:29-03:30", "2026-10-05T14:29-00:30", "2026-10-06 4:59+14:00"}) {
        EXPECT_EQ(time_in_utc(text), "2026-10-05T14:59:00+00:00") << text;
    }
}

TEST(Time, TheZoneMayBeLeftOut) {
    EXPECT_EQ(time_in_utc("2028-02-29 00:00"), "2028-02-29T00:00:00");
}

TEST(Time, WhatIsImpossibleOrAmbiguousIsRefused) {
    for (const char* text :
         {"", "T", "2026-10-05", "2026-10-05T", "26-10-05T23:59", "10/05/2026 23:59",
          "2026-02-29T10:00", "2026-13-01T10:00", "2026-10-05T24:00", "2026-10-05T23:60",
          "2026-10-05T23:59:61", "2026-10-05 11:59 PM", "2026-10-05 23:59 CST", "2026-10-05T23:59+",
          "2026-10-05T23:59+15:00", "2026-10-05T23:59+09:60", "2026-10-05T23:59.5",
          "2026-10-05T23:59:00.", "2026-10-05T23:59Z or so"}) {
        EXPECT_EQ(time_in_utc(text), "refused") << text;
    }
}

TEST(Time, IsShownInTheGivenZone) {
    const std::chrono::sys_seconds epoch{};
    EXPECT_EQ(format_time(epoch, std::chrono::minutes{345}), "1970-01-01T05:45:00+05:45");
    EXPECT_EQ(format_time(epoch, std::chrono::minutes{-30}), "1969-12-31T23:30:00-00:30");
}

}  // namespace
}  // namespace grader
