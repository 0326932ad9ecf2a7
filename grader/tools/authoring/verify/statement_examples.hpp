// Finding the examples in a statement. docs/reference/exercise.md says what counts as one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/signature.hpp"
#include "tools/authoring/verify/statement_blocks.hpp"

namespace grader::authoring {

/// For a function, the texts are literals. They may not fit its signature.
struct Example {
    Passage input;
    Passage answer;
};

std::vector<Example> find_examples(std::string_view markdown,
                                   const std::optional<Signature>& function);

}  // namespace grader::authoring
