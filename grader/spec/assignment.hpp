// Reading an assignment file.
#pragma once

#include <filesystem>

#include "model/assignment.hpp"
#include "spec/yaml/yaml.hpp"

namespace grader::spec {

/// A bad file throws InputError. Whether the exercises and students exist is not checked here.
Assignment load_assignment(const std::filesystem::path& file, const std::string& encoding = {});
Assignment read_assignment(const yaml::Value& root, const std::string& default_title);

}  // namespace grader::spec
