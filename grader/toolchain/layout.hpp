// How a submission's files are laid out for the compiler.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/submission.hpp"

namespace grader::toolchain {

struct StagedFile {
    std::string path;  // In the compiler's folder.
    std::string name;  // As the student knows it.
    std::string text;
    /// Given to the compiler, under a safe name. Other files keep theirs, to be #included.
    bool is_unit = false;
};

struct Layout {
    std::vector<StagedFile> files;
    /// Files that each hold a whole program, if there is more than one.
    std::vector<std::string> rivals;
};

/// With a signature, the call of the function is appended to the source that has it.
Layout lay_out(const std::vector<SourceFile>& sources, const std::optional<Signature>& function);

/// A tool's output, with the student's names in place of the staged ones.
std::string with_real_names(std::string_view log, const Layout& layout);

}  // namespace grader::toolchain
