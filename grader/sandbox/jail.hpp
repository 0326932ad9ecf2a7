// Filling the chroot that stands in for Landlock when we are root.
#pragma once

#include <filesystem>

namespace grader::sandbox {

/// Makes the absolute `path`, a file or a tree, appear at the same place under `root`, with the
/// symbolic links that lead to it. It uses hard links or copies: mounting needs a privilege that
/// containers lack.
void mirror_into(const std::filesystem::path& root, const std::filesystem::path& path);

}  // namespace grader::sandbox
