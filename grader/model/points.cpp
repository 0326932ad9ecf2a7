#include "model/points.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/units.hpp"

namespace grader {

Points share_of(Points points, std::int64_t part, std::int64_t whole) {
    if (whole == 0) return {};
    return {(2 * points.hundredths * part + whole) / (2 * whole)};
}

std::optional<Points> parse_points(std::string_view text) {
    const std::optional<double> value = parse_number(text);
    if (!value || *value < 0 || *value > 1e6) return std::nullopt;
    const double hundredths = *value * 100;
    if (std::abs(hundredths - std::round(hundredths)) > 1e-6) return std::nullopt;
    return Points{std::llround(hundredths)};
}

std::string to_string(Points points) {
    return fmt::format("{}", static_cast<double>(points.hundredths) / 100);
}

}  // namespace grader
