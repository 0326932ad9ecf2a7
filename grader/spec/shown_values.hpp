// The values that a statement shows for a function, written as in C++ or in JSON.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/signature.hpp"

namespace grader::spec {

// These give literals, one to a line, or nothing if the text is more than plain values, as prose
// and expressions are. Plain values that do not fit the signature throw InputError.

/// From `solution("hit", {1, 2})`, `"hit", [1, 2]`, `word = "hit", counts = [1, 2]`, or one value
/// a line.
std::optional<std::string> read_shown_arguments(std::string_view text, const Signature& signature);

std::optional<std::string> read_shown_result(std::string_view text, const Signature& signature);

/// Whether the text is one plain value, of any type.
bool is_one_shown_value(std::string_view text);

}  // namespace grader::spec
