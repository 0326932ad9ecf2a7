// Scores, in hundredths so that sums are exact.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace grader {

struct Points {
    std::int64_t hundredths = 0;

    friend auto operator<=>(Points, Points) = default;
    friend Points operator+(Points a, Points b) { return {a.hundredths + b.hundredths}; }
    friend Points operator-(Points a, Points b) { return {a.hundredths - b.hundredths}; }
    Points& operator+=(Points other) { return *this = *this + other; }
};

/// `part / whole` of `points`, rounded once, half up; zero when `whole` is zero.
Points share_of(Points points, std::int64_t part, std::int64_t whole);

/// A number from 0 to 1,000,000 with at most two decimals.
std::optional<Points> parse_points(std::string_view text);

/// "70", "33.33" or "2.5".
std::string to_string(Points points);

}  // namespace grader
