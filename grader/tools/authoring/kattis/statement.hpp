// A package's statements, to Markdown.
#pragma once

#include "tools/authoring/kattis/package.hpp"

namespace grader::authoring::kattis {

/// Writes statement.md, and statement.LANGUAGE.md for each further language, with the samples and
/// the images that they name. Returns the title.
std::string import_statements(Package& package, const std::string& id,
                              const fs::path& exercise_folder);

}  // namespace grader::authoring::kattis
