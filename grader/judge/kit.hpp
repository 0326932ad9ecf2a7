// An exercise's own programs, put to work.
#pragma once

#include "judge/author_programs.hpp"

namespace grader::judge {

class Kit {
public:
    /// Both must outlive the kit.
    Kit(toolchain::Toolchain& toolchain, const Exercise& exercise);

    const Exercise& exercise() const { return exercise_; }
    toolchain::Toolchain& toolchain() const { return toolchain_; }

    /// The reference solution's answer, cached. A failure is reported at `where`.
    store::Blob answer(const store::Blob& input, const Location& where) const;

private:
    toolchain::Toolchain& toolchain_;
    const Exercise& exercise_;
    AuthorProgram reference_;
};

}  // namespace grader::judge
