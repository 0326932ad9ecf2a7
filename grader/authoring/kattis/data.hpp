// A package's data/ folder, to data files and cases.yaml.
#pragma once

#include "authoring/course_yaml.hpp"
#include "authoring/kattis/package.hpp"

namespace grader::authoring::importing {

/// Fills `testcase_folder`, and returns the value of `compare` for exercise.yaml.
std::string import_data(Package& package, bool has_checker, const fs::path& testcase_folder,
                        std::vector<std::string>& notes);

}  // namespace grader::authoring::importing
