// The one rule for numbers that need not be equal.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <string_view>

#include "model/exercise.hpp"

namespace grader::compare {

/// Whether both are finite numbers that are equal or within either of the rule's tolerances.
inline bool numbers_agree(std::string_view expected_text, std::string_view actual_text,
                          const Comparison& rule) {
    const std::optional<double> expected = parse_number(expected_text);
    const std::optional<double> actual = expected ? parse_number(actual_text) : std::nullopt;
    if (!actual) return false;
    const double allowed = std::max(rule.absolute_tolerance.value_or(0),
                                    rule.relative_tolerance.value_or(0) * std::abs(*expected));
    // In binary, 1.1 - 1 is a little more than 0.1; that must not fail a number at the bound.
    const double rounding =
        std::numeric_limits<double>::epsilon() * std::max(std::abs(*expected), std::abs(*actual));
    return std::abs(*expected - *actual) <= (allowed > 0 ? allowed + rounding : 0);
}

}  // namespace grader::compare
