// Function-style exercises: the signature, and values checked against it. Mistakes throw
// InputError.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/signature.hpp"
#include "spec/yaml/yaml.hpp"

namespace grader::spec {

/// Reads a declaration in the default language, such as `int solution(const vector<int>& numbers)`.
Signature read_signature(const yaml::Value& node);

/// The list under `args` as literals, one to a line.
std::string read_arguments(const yaml::Value& node, const Signature& signature);

/// The value under `expected` as a literal on a line.
std::string read_result(const yaml::Value& node, const Signature& signature);

/// Checks that a data file holds just one literal of each type, each starting on a new line.
void check_literal_file(const std::filesystem::path& path, const std::vector<ValueType>& types,
                        const std::string& encoding = {});

}  // namespace grader::spec
