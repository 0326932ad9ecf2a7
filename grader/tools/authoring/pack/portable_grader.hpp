// The running grader, packed to run on any Linux of the same processor.
#pragma once

#include "store/file_tree.hpp"

namespace grader::authoring {

constexpr const char* portable_grader_folder = ".grader";

/// Adds the binary with its loader and libraries, to be started as `sh .grader/grader`. Copying
/// them takes no build and no download, and another system's C library may be too old.
void add_portable_grader(store::FileTree& tree, const std::string& encoding);

}  // namespace grader::authoring
