// A package's output validator and example solutions.
#pragma once

#include "authoring/kattis/package.hpp"
#include "model/submission.hpp"

namespace grader::authoring::importing {

/// Throws InputError if other code has a part in building or judging a C++ submission.
void refuse_foreign_code(const Package& package);

/// Writes checker.cpp and its headers, and returns the package's name for it; absent if the
/// package uses the default validator.
std::optional<std::string> import_checker(Package& package, const fs::path& testcase_folder);

struct Solution {
    std::string origin;  // In the package.
    SourceFile source;
    std::string expected;  // Verdicts such as "RE|MLE"; empty if it is accepted.
};

/// Those that are one C++ file. The others are left out.
std::vector<Solution> read_solutions(Package& package);

/// The first accepted one becomes the reference.
void write_solutions(const std::vector<Solution>& solutions, const fs::path& reference_folder);

}  // namespace grader::authoring::importing
