#include "base/time.hpp"

#include <date/date.h>
#include <fmt/format.h>

#include <array>
#include <regex>

#include "base/text.hpp"
#include "base/units.hpp"

namespace grader {
namespace {

/// Whether `text` has the digits and marks of `shape`, in which 0 is any digit. The library alone
/// would read "26-10-05" as a day in the year 26.
bool has_shape(std::string_view text, std::string_view shape) {
    if (text.size() != shape.size()) return false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (shape[i] == '0' ? !is_digit(text[i]) : text[i] != shape[i]) return false;
    }
    return true;
}

std::optional<std::chrono::minutes> parse_utc_offset(std::string_view zone) {
    if (zone == "z" || zone == "utc") return std::chrono::minutes{};
    if (zone[0] != '+' && zone[0] != '-') return std::nullopt;
    const std::string_view size = zone.substr(1);
    if (!has_shape(size, "00:00") && !has_shape(size, "0000") && !has_shape(size, "00")) {
        return std::nullopt;
    }
    const std::chrono::hours hours{std::stoi(std::string(size.substr(0, 2)))};
    const std::chrono::minutes minutes{
        size.size() > 2 ? std::stoi(std::string(size.substr(size.size() - 2))) : 0};
    if (hours.count() > 14 || minutes.count() > 59) return std::nullopt;
    return zone[0] == '-' ? -(hours + minutes) : hours + minutes;
}

std::optional<std::chrono::local_seconds> parse_wall_time(std::string_view day,
                                                          std::string_view time_of_day) {
    const std::size_t dot = time_of_day.find('.');
    std::string clock(time_of_day.substr(0, dot));
    if (clock.find(':') == 1) clock.insert(0, "0");
    if (dot == std::string_view::npos) {
        if (has_shape(clock, "00:00")) clock += ":00";
    } else if (const std::string_view fraction = time_of_day.substr(dot + 1);
               fraction.empty() || !has_shape(fraction, std::string(fraction.size(), '0'))) {
        return std::nullopt;
    }
    if (!has_shape(day, "0000-00-00") || !has_shape(clock, "00:00:00")) return std::nullopt;

    const auto figure = [](std::string_view part, std::size_t at, std::size_t digits) {
        return static_cast<unsigned>(parse_integer(part.substr(at, digits)).value());
    };
    using namespace std::chrono;
    const year_month_day date{year(static_cast<int>(figure(day, 0, 4))), month(figure(day, 5, 2)),
                              std::chrono::day(figure(day, 8, 2))};
    const hours hour(figure(clock, 0, 2));
    const minutes minute(figure(clock, 3, 2));
    const seconds second(figure(clock, 6, 2));
    if (!date.ok() || hour >= 24h || minute >= 60min || second >= 60s) return std::nullopt;
    return local_days(date) + hour + minute + second;
}

// Some systems put a space that does not break before AM and PM.
std::string plain_time_text(std::string_view text) {
    std::string plain = replace_all(replace_all(to_lower(text), "\u202f", " "), "\u00a0", " ");
    return std::string(trim(replace_all(replace_all(plain, "a.m.", "am"), "p.m.", "pm")));
}

// With libstdc++ 12, the library's own %p takes PM for AM.
std::optional<std::chrono::local_seconds> from_twelve_hours(std::chrono::local_seconds wall,
                                                            bool is_pm) {
    using namespace std::chrono;
    const hours hour = floor<hours>(wall - floor<days>(wall));
    if (hour < 1h || hour > 12h) return std::nullopt;
    return wall + (is_pm ? 12h : 0h) - (hour == 12h ? 12h : 0h);
}

/// From 1; 0 unless `word` is the English name of a month, or its first three letters or more.
std::size_t month_number(const std::string& word) {
    constexpr std::array<std::string_view, 12> months{
        "january", "february", "march",     "april",   "may",      "june",
        "july",    "august",   "september", "october", "november", "december"};
    for (std::size_t i = 0; i < months.size(); ++i) {
        if (word.size() >= 3 && months[i].starts_with(word)) return i + 1;
    }
    return 0;
}

}  // namespace

std::optional<WrittenTime> parse_time(std::string_view text) {
    const std::string lowered = plain_time_text(text);
    const std::size_t day_end = lowered.find_first_of("t ");
    if (day_end == std::string::npos) return std::nullopt;
    const std::string_view rest = trim(std::string_view(lowered).substr(day_end + 1));
    const std::string_view clock = rest.substr(0, rest.find_first_not_of("0123456789:."));
    std::string_view zone = trim(rest.substr(clock.size()));

    auto wall = parse_wall_time(lowered.substr(0, day_end), clock);
    if (wall && (zone.starts_with("am") || zone.starts_with("pm"))) {
        wall = from_twelve_hours(*wall, zone[0] == 'p');
        zone = trim(zone.substr(2));
    }
    if (!wall) return std::nullopt;
    const bool has_seconds = clock.find(':') != clock.rfind(':');
    if (zone.empty()) return WrittenTime{*wall, std::nullopt, has_seconds};
    const auto offset = parse_utc_offset(zone);
    if (!offset) return std::nullopt;
    return WrittenTime{*wall, offset, has_seconds};
}

std::optional<std::chrono::local_seconds> parse_spelled_time(std::string_view text) {
    static const std::regex spelled(R"((?:[a-z]+day,? )?(?:(\d\d?) ([a-z]+)|([a-z]+)\.? (\d\d?)))"
                                    R"(,? (\d{4}),? (\d\d?)[:_]?(\d\d)( ?[ap]m)?)");
    constexpr std::size_t longest = 100;
    if (text.size() > longest) return std::nullopt;
    std::string plain = join(split_words(plain_time_text(text)), " ");
    if (std::smatch parts; std::regex_match(plain, parts, spelled)) {
        plain = fmt::format("{}-{:02}-{:0>2} {}:{}{}", parts.str(5),
                            month_number(parts.str(2) + parts.str(3)), parts.str(1) + parts.str(4),
                            parts.str(6), parts.str(7), parts.str(8));
    }
    const std::optional<WrittenTime> time = parse_time(plain);
    return time && !time->utc_offset ? std::optional(time->wall) : std::nullopt;
}

std::chrono::sys_seconds instant_at(std::chrono::local_seconds wall,
                                    std::chrono::minutes utc_offset) {
    return std::chrono::sys_seconds{wall.time_since_epoch() - utc_offset};
}

std::string format_time(std::chrono::local_seconds wall) {
    return date::format(std::locale::classic(), "%FT%T", instant_at(wall, {}));
}

std::string format_time(std::chrono::sys_seconds instant, std::chrono::minutes utc_offset) {
    const std::chrono::local_seconds wall{instant.time_since_epoch() + utc_offset};
    const auto minutes = std::chrono::abs(utc_offset).count();
    return fmt::format("{}{}{:02}:{:02}", format_time(wall), utc_offset.count() < 0 ? '-' : '+',
                       minutes / 60, minutes % 60);
}

}  // namespace grader
