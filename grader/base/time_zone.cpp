#include "base/time_zone.hpp"

#include <date/tz.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/time.hpp"

namespace grader {

std::optional<TimeZone> TimeZone::named(const std::string& name) {
    if (name == "UTC") return TimeZone();
    if (std::ranges::count(place_names(), name) == 0) return std::nullopt;
    TimeZone zone;
    zone.place_ = name;
    return zone;
}

std::vector<std::string> TimeZone::place_names() {
    std::vector<std::string> names;
    try {
        // Of the names without a region, EST has no summer time, and localtime is this machine's.
        for (const date::time_zone& zone : date::get_tzdb().zones) {
            if (contains(zone.name(), "/")) names.push_back(zone.name());
        }
    } catch (const std::runtime_error&) {
        return {};
    }
    return names;
}

std::chrono::minutes TimeZone::offset_at(std::chrono::sys_seconds instant) const {
    if (place_.empty()) return utc_offset_;
    return std::chrono::floor<std::chrono::minutes>(
        date::locate_zone(place_)->get_info(instant).offset);
}

std::chrono::local_seconds TimeZone::clock_at(std::chrono::sys_seconds instant) const {
    return std::chrono::local_seconds{instant.time_since_epoch() + offset_at(instant)};
}

ClockReadings TimeZone::readings_of(std::chrono::local_seconds wall) const {
    if (place_.empty()) return {instant_at(wall, utc_offset_), instant_at(wall, utc_offset_)};
    const date::local_info info =
        date::locate_zone(place_)->get_info(date::local_seconds{wall.time_since_epoch()});
    const std::chrono::sys_seconds one = instant_at(wall, {}) - info.first.offset;
    if (info.result == date::local_info::unique) return {one, one};
    const std::chrono::sys_seconds other = instant_at(wall, {}) - info.second.offset;
    return {std::min(one, other), std::max(one, other),
            info.result == date::local_info::nonexistent};
}

}  // namespace grader
