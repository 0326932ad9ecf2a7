// Finding the examples in an exercise's statements. docs/reference/exercise.md says what counts as
// one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "model/signature.hpp"

namespace grader::authoring {

struct Statement {
    std::string file;
    std::string markdown;
};

struct ShownText {
    Location where;
    std::string text;
};

struct Example {
    ShownText input;
    ShownText answer;
};

/// The first statement is the original, which helps to find the examples of its translations.
std::vector<Example> find_examples(const std::vector<Statement>& statements,
                                   const std::optional<Signature>& function);

}  // namespace grader::authoring
