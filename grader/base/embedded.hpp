// What the build puts into the binary, so that it works alone.
#pragma once

#include <string_view>

namespace grader {

/// The file <folder>/assets/<file>, named "<folder>/<file>".
std::string_view asset(std::string_view name);

std::string_view version();

}  // namespace grader
