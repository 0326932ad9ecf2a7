// Telling from a compile error that a student's header uses a name which the tests have taken.
#pragma once

#include <optional>

#include "model/source_file.hpp"
#include "toolchain/build/staging.hpp"

namespace grader::toolchain {

struct NameClash {
    std::string name;
    /// The tests cannot mean the student's thing by it, so that may be given another name.
    bool can_rename = false;
    /// It is the student's own mistake unless their headers compile without the tests.
    bool needs_sound_headers = false;
};

/// Of the first error in the log of an instructor's source, which has the names of `files`.
std::optional<NameClash> find_name_clash(std::string_view log,
                                         const std::vector<SourceFile>& files);

}  // namespace grader::toolchain
