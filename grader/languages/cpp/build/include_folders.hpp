// An author's flag such as -I/opt/course, which names a folder that the confined compiler lacks.
#pragma once

#include "languages/cpp/toolchain.hpp"

namespace grader::cpp {

/// For a build that failed. Throws InputError if its sources include a file from such a folder,
/// and adds a doubt if a folder that might have held one is not there.
void check_include_folders(const Exercise& exercise, const Toolchain& toolchain, Build& build);

}  // namespace grader::cpp
