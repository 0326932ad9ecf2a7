// Serving the marking page, and keeping the output folder up to date meanwhile.
#pragma once

#include "base/files.hpp"

namespace grader::site {

/// Prints the page's address once it is ready, and returns after Ctrl-C. `port` 0 is any free one.
/// Throws InputError if the folder cannot be marked, or the port is taken.
void serve_marking(const fs::path& root, int port);

}  // namespace grader::site
