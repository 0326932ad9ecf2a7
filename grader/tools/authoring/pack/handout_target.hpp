// Writing a handout into a folder, which may hold an earlier one that somebody has worked in.
#pragma once

#include "store/file_tree.hpp"

namespace grader::authoring {

/// Throws InputError, and writes nothing, if that would replace or remove somebody's work.
void write_handout(const store::FileTree& tree, const fs::path& folder);

}  // namespace grader::authoring
