#include "base/units.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <initializer_list>
#include <utility>

#include "base/text.hpp"

namespace grader {
namespace {

template <class Number>
std::optional<Number> parse_whole(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
}

using UnitTable = std::initializer_list<std::pair<std::string_view, double>>;

std::optional<std::int64_t> parse_quantity(std::string_view text, UnitTable units) {
    const std::size_t split_at = text.find_first_not_of("0123456789.");
    if (split_at == std::string_view::npos) return std::nullopt;
    const std::optional<double> number = parse_number(text.substr(0, split_at));
    const std::string unit = to_lower(trim(text.substr(split_at)));
    for (const auto& [name, factor] : units) {
        if (number && name == unit && *number * factor < 1e18) {
            return std::llround(*number * factor);
        }
    }
    return std::nullopt;
}

}  // namespace

Duration scaled(Duration duration, double factor) {
    return Duration(std::llround(static_cast<double>(duration.count()) * factor));
}

std::optional<double> parse_number(std::string_view text) {
    const std::optional<double> value = parse_whole<double>(text);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    return parse_whole<std::int64_t>(text);
}

std::optional<Duration> parse_duration(std::string_view text) {
    const auto count = parse_quantity(
        text, {{"ms", 1e3}, {"s", 1e6}, {"m", 6e7}, {"min", 6e7}, {"h", 3.6e9}, {"d", 8.64e10}});
    if (!count) return std::nullopt;
    return Duration(*count);
}

std::optional<Bytes> parse_bytes(std::string_view text) {
    constexpr double k = 1024;
    const auto count = parse_quantity(text, {{"b", 1},
                                             {"kib", k},
                                             {"kb", k},
                                             {"mib", k * k},
                                             {"mb", k * k},
                                             {"gib", k * k * k},
                                             {"gb", k * k * k}});
    if (!count) return std::nullopt;
    return Bytes{static_cast<std::uint64_t>(*count)};
}

std::string to_string(Duration duration) {
    const double ms = static_cast<double>(duration.count()) / 1000;
    if (ms >= 1e6) return fmt::format("{:.0f} s", ms / 1000);
    return ms < 999.5 ? fmt::format("{:.3g} ms", ms) : fmt::format("{:.4g} s", ms / 1000);
}

std::string to_string(Bytes size) {
    auto value = static_cast<double>(size.count);
    for (const char* unit : {"B", "KiB", "MiB"}) {
        if (value < 1024) return fmt::format("{:.4g} {}", value, unit);
        value /= 1024;
    }
    return fmt::format("{:.4g} GiB", value);
}

}  // namespace grader
