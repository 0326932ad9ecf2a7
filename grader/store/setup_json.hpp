// setup.json: what it takes, besides the grades, to add marks up without grading again.
#pragma once

#include "base/files.hpp"
#include "model/assignment.hpp"

namespace grader::store {

constexpr const char* setup_file = "marking/setup.json";  // In an output folder.

/// How the gradebook was read.
struct GradebookUse {
    std::optional<std::string> column;
    std::vector<std::string> handed_in;
};

struct GradingSetup {
    std::vector<ManualPart> manual;
    std::optional<LatePolicy> late;
    /// Absolute. Absent if the assignment names none.
    std::optional<fs::path> marks_file;
    std::string encoding;  // That the user named, or empty.
    std::string layout;    // Of the download.
    std::string timezone;  // The place that the assignment names, if any.
    std::optional<GradebookUse> gradebook;
    /// The class's, apart from what the marks and the gradebook add.
    std::vector<std::string> attention;
};

/// `folder` is the output folder. The marks file is found again if the folder moves, with it or
/// without it.
std::string setup_json(const GradingSetup& setup, const fs::path& folder);

/// Throws InputError for a file that is damaged or newer than we are.
GradingSetup read_setup(const fs::path& folder);

}  // namespace grader::store
