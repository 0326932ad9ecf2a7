// Writing our YAML files from the model, so that no comment or unknown key comes along.
#pragma once

#include "engine/judge/yaml_writing.hpp"
#include "model/assignment.hpp"
#include "model/exercise.hpp"

namespace grader::authoring {

using judge::yaml_list;
using judge::yaml_text;

/// The value of `compare`.
std::string comparison_yaml(const Comparison& rule);

std::string exercise_yaml(const Exercise& exercise);

/// The title, the exercises and the rules on lateness; nothing about any student.
std::string assignment_yaml(const Assignment& assignment);

}  // namespace grader::authoring
