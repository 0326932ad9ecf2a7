// Time zones: a fixed distance from UTC, or a place whose clocks may change.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace grader {

/// The moments at which a zone's clocks show one time.
struct ClockReadings {
    std::chrono::sys_seconds earliest;
    std::chrono::sys_seconds latest;  // Another only while the clocks change.
    bool is_skipped = false;          // The clocks jump over it; the two are by either offset.

    bool is_unique() const { return earliest == latest; }
};

class TimeZone {
public:
    explicit TimeZone(std::chrono::minutes utc_offset = {}) : utc_offset_(utc_offset) {}

    /// `name` is UTC, or one of place_names().
    static std::optional<TimeZone> named(const std::string& name);
    /// Such as America/New_York. Empty on a system without the zone database.
    static std::vector<std::string> place_names();

    /// Empty for a fixed distance.
    const std::string& place() const { return place_; }

    std::chrono::minutes offset_at(std::chrono::sys_seconds instant) const;
    std::chrono::local_seconds clock_at(std::chrono::sys_seconds instant) const;
    ClockReadings readings_of(std::chrono::local_seconds wall) const;

private:
    std::chrono::minutes utc_offset_;
    std::string place_;
};

}  // namespace grader
