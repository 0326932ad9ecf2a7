// A folder with one file or one sub-folder for each student.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/submission.hpp"

namespace grader::intake {

struct FolderHandIn {
    std::string student;
    std::vector<std::filesystem::path> paths;  // More than one is ambiguous.
};

struct ClassListing {
    std::vector<FolderHandIn> hand_ins;  // In student order.
    std::vector<std::string> ignored;    // Files that are not C++ sources.
};

/// `skipped` is our own output, should it lie among the submissions.
ClassListing list_class(const std::filesystem::path& folder, const std::filesystem::path& skipped);

Submission read_hand_in(const FolderHandIn& hand_in);

}  // namespace grader::intake
