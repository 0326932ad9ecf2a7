// Writing our YAML files from the model, so that no comment or unknown key comes along.
#pragma once

#include <yaml-cpp/emitter.h>

#include <functional>

#include "model/assignment.hpp"
#include "model/exercise.hpp"
#include "store/json.hpp"

namespace grader::authoring {

/// Writes a key with a user's text, which stays text whatever it holds.
void put_text(YAML::Emitter& out, const std::string& key, const std::string& text);
/// The same with a list of texts, unless it is empty.
void put_texts(YAML::Emitter& out, const char* key, const std::vector<std::string>& texts);

/// Writes each key of an object, with its value.
void put_all(YAML::Emitter& out, const store::Json& keys);

/// Writes the key `compare`.
void put_comparison(YAML::Emitter& out, const Comparison& rule);

/// A whole file: its format, and then the keys that `fill` writes.
std::string yaml_file(const std::function<void(YAML::Emitter&)>& fill);

std::string exercise_yaml(const Exercise& exercise);

/// The title, the exercises and the rules on lateness; nothing about any student.
std::string assignment_yaml(const Assignment& assignment);

}  // namespace grader::authoring
