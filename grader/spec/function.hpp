// The values of a function's cases, as literals that fit its signature. Mistakes throw InputError.
#pragma once

#include "model/signature.hpp"
#include "spec/yaml/yaml.hpp"

namespace grader::spec {

/// The list under `args`, one to a line.
std::string read_arguments(const yaml::Value& node, const Signature& signature);
std::string read_literal(const yaml::Value& node, ValueType type);

std::vector<ValueType> parameter_types(const Signature& signature);

/// Checks that the text holds just one literal of each type, each starting on a new line.
void check_literals(std::string_view text, const std::string& file,
                    const std::vector<ValueType>& types);

}  // namespace grader::spec
