// The compiler's warnings on a student's own lines.
#pragma once

#include "languages/cpp/build/compile_log.hpp"
#include "languages/cpp/harness/harness.hpp"

namespace grader::cpp {

struct OwnWarnings {
    std::vector<CompilerMessage> warnings;  // Each once, however often it was compiled.
    std::string failure_log;                // Not empty if one of the files does not compile.
    bool passed_limit = false;
};

/// Adds those of the log that are placed in the sources, and that `all` does not have yet.
void add_warnings(std::vector<CompilerMessage>& all, std::string_view log,
                  const std::vector<SourceFile>& sources);

/// A template draws its warnings only where it is used, so the sources of the harnesses that
/// include the student's files are compiled too.
OwnWarnings find_own_warnings(Toolchain& toolchain, BuildRequest request,
                              const Flags& warning_flags, const std::vector<Harness>& harnesses);

}  // namespace grader::cpp
