// The two files of an exercise. Mistakes throw InputError.
#pragma once

#include <functional>

#include "engine/language/language.hpp"
#include "spec/group_reader.hpp"

namespace grader::spec {

/// In one suite, with every `count` expanded.
constexpr std::size_t most_cases = 10'000;

/// Fills in what exercise.yaml says. The id and the folders must be set.
void read_settings(const yaml::Value& root, Exercise& exercise);

/// Reads cases.yaml for an exercise whose settings have been read.
Suite read_suite(const yaml::Value& root, const Exercise& exercise, const GroupReaders& readers);

/// Refuses `key` if it is there, unless it `fits` each language that a solution may be in.
void require_languages(const yaml::Fields& fields, std::string_view key, const Exercise& exercise,
                       const std::function<bool(const Language&)>& fits);

/// Refuses the value that asks for an author's program, unless that is there.
void require_tool(const yaml::Value& node, const std::filesystem::path& source);

/// Like the standard tests, but false where those would throw.
bool is_file(const std::filesystem::path& path);
bool is_folder(const std::filesystem::path& path);

}  // namespace grader::spec
