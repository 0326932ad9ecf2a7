#include "base/time.hpp"

#include <gtest/gtest.h>

#include "base/time_zone.hpp"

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
          "2026-10-05T11:29-03:30", "2026-10-05T14:29-00:30", "2026-10-06 4:59+14:00",
          "2026-10-05 11:59 PM +09:00", "2026-10-05 2:59\u202fp.m. UTC", "2026-10-05 10:59am-04:00",
          "2026-10-06 12:59 AM +10", "2026-10-05 12:59 PM -02"}) {
        EXPECT_EQ(time_in_utc(text), "2026-10-05T14:59:00+00:00") << text;
    }
}

TEST(Time, TheZoneMayBeLeftOut) {
    EXPECT_EQ(time_in_utc("2028-02-29 00:00"), "2028-02-29T00:00:00");
}

TEST(Time, WhatIsImpossibleOrAmbiguousIsRefused) {
    for (const char* text : {"",
                             "T",
                             "2026-10-05",
                             "2026-10-05T",
                             "26-10-05T23:59",
                             "10/05/2026 23:59",
                             "2026-02-29T10:00",
                             "2026-13-01T10:00",
                             "2026-10-05T24:00",
                             "2026-10-05T23:60",
                             "2026-10-05T23:59:61",
                             "2026-10-05 13:59 PM",
                             "2026-10-05 0:30 AM",
                             "2026-10-05 11:59 PM EST",
                             "2026-10-05 23:59 CST",
                             "2026-10-05T23:59+",
                             "2026-10-05T23:59+15:00",
                             "2026-10-05T23:59+09:60",
                             "2026-10-05T23:59.5",
                             "2026-10-05T23:59:00.",
                             "2026-10-05T23:59Z or so"}) {
        EXPECT_EQ(time_in_utc(text), "refused") << text;
    }
}

TEST(Time, AnLmsSpellsItsMonthsOut) {
    for (const char* text :
         {"Monday, 5 October 2026, 9:26 PM", "Monday, October 5, 2026, 21:26", "Oct 5, 2026 926 PM",
          "05 October, 2026 9_26 PM", "5 Oct 2026 2126", "2026-10-05 21:26"}) {
        EXPECT_EQ(parse_spelled_time(text), parse_time("2026-10-05 21:26").value().wall) << text;
    }
    for (const char* text : {"", "-", "05/10/2026 21:26", "5 oktober 2026 2126", "5 Ju 2026 2126",
                             "31 Sep 2026 2126", "5 October 2026", "2026-10-05 21:26Z"}) {
        EXPECT_EQ(parse_spelled_time(text), std::nullopt) << text;
    }
}

TEST(Time, APlacesClocksSkipAnHourAndRepeatOne) {
    const TimeZone zone = TimeZone::named("America/New_York").value();
    const auto in_utc = [&](const char* wall) {
        const ClockReadings readings = zone.readings_of(parse_time(wall).value().wall);
        return format_time(readings.earliest, {}).substr(11, 5) + " " +
               format_time(readings.latest, {}).substr(11, 5) +
               (readings.is_skipped ? " skipped" : "");
    };
    EXPECT_EQ(in_utc("2026-03-08 01:59"), "06:59 06:59");
    EXPECT_EQ(in_utc("2026-03-08 02:30"), "06:30 07:30 skipped");
    EXPECT_EQ(in_utc("2026-03-08 03:00"), "07:00 07:00");
    EXPECT_EQ(in_utc("2026-11-01 01:30"), "05:30 06:30");
    EXPECT_EQ(in_utc("2026-11-01 02:00"), "07:00 07:00");
    for (const char* name : {"", "EST", "localtime", "../UTC", "America"})
        EXPECT_FALSE(TimeZone::named(name)) << name;
}

TEST(Time, IsShownInTheGivenZone) {
    const std::chrono::sys_seconds epoch{};
    EXPECT_EQ(format_time(epoch, std::chrono::minutes{345}), "1970-01-01T05:45:00+05:45");
    EXPECT_EQ(format_time(epoch, std::chrono::minutes{-30}), "1969-12-31T23:30:00-00:30");
}

}  // namespace
}  // namespace grader
