// A package's output validator and example solutions.
#pragma once

#include "model/submission.hpp"
#include "tools/authoring/kattis/package.hpp"

namespace grader::authoring::kattis {

/// What the package adds to every submission in the default language, and what one of those files
/// is called there.
std::vector<std::string> included_files(const Package& package);
std::string name_when_included(const std::string& file);

/// Copies the code among them into provided/. Throws InputError if a static validator judges it.
void import_included_code(Package& package, const fs::path& exercise_folder);

struct Validator {
    std::string origin;           // In the package.
    fs::path copy;                // The checker or the interactor.
    bool seems_to_score = false;  // A guess from its source.
};

/// Copies it with its headers. Absent if the package uses the default validator.
std::optional<Validator> import_validator(Package& package, const fs::path& testcase_folder);

struct Solution {
    std::string origin;  // In the package.
    SourceFile source;
    std::string expected;  // Verdicts such as "RE|MLE"; empty if it is accepted.
};

/// The accepted ones, or the others. Any that is not one file in the default language is left out.
std::vector<Solution> read_solutions(Package& package, bool accepted);

/// The first accepted one becomes the reference.
void write_solutions(const std::vector<Solution>& solutions, const fs::path& reference_folder);

}  // namespace grader::authoring::kattis
