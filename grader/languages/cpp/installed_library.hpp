// Finding a library, such as a test framework, that is installed on this machine.
#pragma once

#include "languages/cpp/toolchain.hpp"

namespace grader::cpp {

struct InstalledLibrary {
    fs::path header;
    Harness harness;  // With the options and the archives that a program needs of it.
};

/// From the first prefix that has the header and all of the libraries, which are named as for -l.
std::optional<InstalledLibrary> find_library(const Toolchain& toolchain, const std::string& header,
                                             const std::vector<std::string>& libraries);

}  // namespace grader::cpp
