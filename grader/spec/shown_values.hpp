// The values that a statement shows for a function, written as in C++ or in JSON.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/signature.hpp"

namespace grader::spec {

/// The literals in `solution("hit", {1, 2})`, `"hit", [1, 2]`, `word = "hit", counts = [1, 2]`, or
/// one value a line. Nothing if the text is more than plain values, as prose and expressions are.
std::optional<std::vector<std::string>> shown_literals(std::string_view text,
                                                       const Signature& function = {});

}  // namespace grader::spec
