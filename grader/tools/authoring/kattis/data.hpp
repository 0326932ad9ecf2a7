// A package's data/ folder, to data files and cases.yaml.
#pragma once

#include "tools/authoring/kattis/programs.hpp"

namespace grader::authoring::kattis {

/// Fills `testcase_folder`, and returns how outputs are judged.
Comparison import_data(Package& package, const std::optional<Validator>& validator,
                       const fs::path& testcase_folder);

}  // namespace grader::authoring::kattis
