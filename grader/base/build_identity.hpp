// Which build of the grader this is.
#pragma once

#include <string>

namespace grader {

/// It changes with any change to the code, whether or not the version does, and stays when the
/// program is copied or stripped. Nothing that another build worked out is trusted.
const std::string& build_identity();

}  // namespace grader
