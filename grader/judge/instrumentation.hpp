// Something that is built into a program to watch it run.
#pragma once

#include "toolchain/build/build.hpp"

namespace grader::judge {

class Instrumentation {
public:
    virtual ~Instrumentation() = default;

    /// With its flags and its runtime.
    virtual toolchain::BuildRequest watched(toolchain::BuildRequest request) const = 0;
};

/// Unoptimised, so that no faulty access or unused allocation is removed, and with exact lines at
/// fixed addresses. The author's flags that would stand in the way are dropped.
toolchain::BuildRequest with_exact_lines(toolchain::BuildRequest request);

}  // namespace grader::judge
