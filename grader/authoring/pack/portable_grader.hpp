// The running grader, packed to run on any Linux of the same processor.
#pragma once

#include "authoring/pack/file_tree.hpp"

namespace grader::authoring {

constexpr const char* bundle_folder = ".grader";

/// Adds the binary with its loader and libraries, to be started as `sh .grader/grader`. Copying
/// them takes no build and no download, and another system's C library may be too old.
void add_bundle(Parcel& parcel);

}  // namespace grader::authoring
