// Comparing a program's output with the answer.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/descriptor.hpp"
#include "model/exercise.hpp"

namespace grader::compare {

/// Where the first token, line or byte that differs begins; a side's size if it ended early.
struct Difference {
    std::uint64_t expected_offset = 0;
    std::uint64_t actual_offset = 0;
};

/// Nullopt if the output is right. Takes constant memory, however long a file or a token is.
/// `rule.mode` is not `checker`.
std::optional<Difference> compare_output(const Descriptor& expected, const Descriptor& actual,
                                         const Comparison& rule);

/// The same for return values, written as the literals of model/signature.hpp. The structure
/// must match, white space outside quotes is free, and doubles get the rule's tolerance.
std::optional<Difference> compare_values(std::string_view expected, std::string_view actual,
                                         ValueType type, const Comparison& rule);

}  // namespace grader::compare
