// What is asked of a build, and what comes of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/submission.hpp"
#include "store/blob.hpp"
#include "toolchain/build/flags.hpp"

namespace grader::toolchain {

struct BuildRequest {
    std::vector<SourceFile> sources;  // With whatever lies beside them.
    Flags flags;
    std::optional<Signature> function;  // Adds the driver.
    Bytes memory = Limits{}.memory;     // That the program may use.
    /// Other exercises' files. They are looked at only if the program needs something of them.
    std::vector<SourceFile> spare_sources;
    /// Also links the sources that nothing calls, which can still act from a global's constructor.
    bool links_uncalled = false;
};

struct Build {
    std::optional<store::Blob> program;  // Absent: the sources are at fault, or are ambiguous.
    std::string log;                     // Printable, with the student's file names.
    std::vector<SourceFile> sources;     // Those that make the program, with what they include.
    bool has_entry = true;               // Some source has main(), or the exercise's function.
    bool has_uncalled = false;           // Some sources that could be linked were not.
    bool failed_to_link = false;
    bool passed_limit = false;  // Of ours, on compiling.
    std::string ambiguity;      // Why no choice could be made; completes "It is ambiguous: ...".
    std::vector<std::string> doubts;  // Sentences on choices that someone should look at.
};

}  // namespace grader::toolchain
