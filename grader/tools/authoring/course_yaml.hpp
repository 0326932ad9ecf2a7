// Writing our YAML files from the model, so that no comment or unknown key comes along.
#pragma once

#include "model/assignment.hpp"
#include "store/json.hpp"

namespace grader::authoring {

/// A whole file: its format, and then these keys, but for those that are null. A text stays text,
/// whatever it holds.
std::string yaml_file(const store::Json& keys);

/// For a key that is left out unless it says something.
store::Json unless_empty(const auto& value) {
    return value.empty() ? store::Json() : store::Json(value);
}

/// The value of `compare`.
store::Json comparison_keys(const Comparison& rule);

std::string exercise_yaml(const Exercise& exercise);

/// The title, the exercises and the rules on lateness; nothing about any student.
std::string assignment_yaml(const Assignment& assignment);

}  // namespace grader::authoring
