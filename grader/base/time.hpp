// Reading and writing dates and times.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace grader {

/// By this machine's clock.
inline std::chrono::sys_seconds time_now() {
    return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

/// A time as it was written, with its zone if it had one.
struct WrittenTime {
    std::chrono::local_seconds wall;
    std::optional<std::chrono::minutes> utc_offset;
    bool has_seconds = true;
};

/// The last second of the minute. A due time that names no second lasts until then.
template <class Time>
Time end_of_minute(Time time) {
    return std::chrono::floor<std::chrono::minutes>(time) + std::chrono::seconds{59};
}

/// "2026-10-05T23:59:00+09:00". A space may stand for the T; the seconds and the zone (also Z,
/// +0900 or +09) may be left out; a fraction of a second is dropped; AM or PM may follow the
/// clock. A date alone is no time.
std::optional<WrittenTime> parse_time(std::string_view text);

/// A time without a zone, as an LMS shows it in English: "Monday, 5 October 2026, 11:58 PM",
/// "Oct 5, 2026 1158 PM" or "2026-10-05 23:58". Never 05/10/2026, which could be misread.
std::optional<std::chrono::local_seconds> parse_spelled_time(std::string_view text);

/// The moment at which clocks in the zone show `wall`.
std::chrono::sys_seconds instant_at(std::chrono::local_seconds wall,
                                    std::chrono::minutes utc_offset);

/// "2026-10-05T23:59:00".
std::string format_time(std::chrono::local_seconds wall);
/// "2026-10-05T23:59:00+09:00".
std::string format_time(std::chrono::sys_seconds instant, std::chrono::minutes utc_offset);

}  // namespace grader
