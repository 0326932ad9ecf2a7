// Serving the marking page, and keeping the output folder up to date meanwhile.
#pragma once

#include <functional>

#include "base/files.hpp"

namespace grader::review {

/// Calls `announce` with the page's address and the marks file once it is ready, and returns after
/// Ctrl-C. `report` gets the text on what moved without the page, at the start and later. `port` 0
/// is any free one. Throws InputError if the folder cannot be marked, or the port is taken.
void serve_marking(const fs::path& root, int port,
                   const std::function<void(const std::string&, const fs::path&)>& announce,
                   const std::function<void(const std::string&)>& report);

}  // namespace grader::review
