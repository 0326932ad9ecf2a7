// The two files of an exercise. Mistakes throw InputError.
#pragma once

#include <cstddef>

#include "engine/language/language.hpp"
#include "spec/group_reader.hpp"

namespace grader::spec {

/// In one suite, with every `count` expanded.
constexpr std::size_t most_cases = 10'000;

/// Fills in what exercise.yaml says. The id and the folders must be set.
void read_settings(const yaml::Value& root, Exercise& exercise);

/// Reads cases.yaml for an exercise whose settings have been read.
Suite read_suite(const yaml::Value& root, const Exercise& exercise, const GroupReaders& readers);

/// For a key that cannot be used with this language.
inline std::string other_language_remedy(const Language& language) {
    return "Remove it, or have no " + language.title + " in `languages` and in the reference.";
}

/// Like the standard tests, but false where those would throw.
bool is_file(const std::filesystem::path& path);
bool is_folder(const std::filesystem::path& path);

}  // namespace grader::spec
