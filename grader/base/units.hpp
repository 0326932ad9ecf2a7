// Durations and sizes, and how people write them.
#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace grader {

using Duration = std::chrono::microseconds;

struct Bytes {
    std::uint64_t count = 0;

    friend auto operator<=>(Bytes, Bytes) = default;
    friend constexpr Bytes operator+(Bytes a, Bytes b) { return {a.count + b.count}; }
    friend constexpr Bytes operator*(Bytes a, std::uint64_t factor) { return {a.count * factor}; }
};

constexpr Bytes kib(std::uint64_t count) {
    return {count << 10U};
}
constexpr Bytes mib(std::uint64_t count) {
    return {count << 20U};
}
constexpr Bytes gib(std::uint64_t count) {
    return {count << 30U};
}

Duration scaled(Duration duration, double factor);

/// A whole finite decimal number such as "1.5" or "-2e3", in any locale.
std::optional<double> parse_number(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text);

/// "500ms", "1.5s", "15m", "2h" or "1d". The unit is required.
std::optional<Duration> parse_duration(std::string_view text);

/// "64KiB", "256MiB" or "1GiB". KB, MB and GB mean the same, as they do on online judges.
std::optional<Bytes> parse_bytes(std::string_view text);

std::string to_string(Duration duration);
std::string to_string(Bytes size);

}  // namespace grader
