// Reading the `function` of an exercise, which is a C++ declaration.
#pragma once

#include "model/signature.hpp"
#include "spec/yaml/yaml.hpp"

namespace grader::cpp {

/// Such as `int solution(const vector<int>& numbers)`. Mistakes throw InputError.
Signature parse_signature(const spec::yaml::Value& node);

/// Such as "std::vector<int>".
std::string type_name(ValueType type);

}  // namespace grader::cpp
