// Something that is built into a program to watch it run.
#pragma once

#include "languages/cpp/build/build.hpp"

namespace grader::judge {

class Instrumentation {
public:
    virtual ~Instrumentation() = default;

    /// With its flags and its runtime.
    virtual cpp::BuildRequest watched(cpp::BuildRequest request) const = 0;
};

/// Unoptimised, so that no faulty access or unused allocation is removed, and with exact lines at
/// fixed addresses. The author's flags that would stand in the way are dropped.
cpp::BuildRequest with_exact_lines(cpp::BuildRequest request);

}  // namespace grader::judge
