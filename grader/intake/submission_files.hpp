// One student's file or folder, to sources that a compiler can take.
#pragma once

#include <filesystem>

#include "model/submission.hpp"

namespace grader::intake {

constexpr Bytes largest_source = mib(1);
constexpr Bytes largest_submission = mib(8);
constexpr std::size_t most_sources = 200;

/// Whether a file or folder is something that tools leave about, judged by its name.
bool is_litter(const std::string& name);

/// Links are never followed, not even `path` itself. Whatever is wrong with the files becomes
/// the submission's obstacle.
Submission read_submission(const std::filesystem::path& path, const std::string& student);

}  // namespace grader::intake
