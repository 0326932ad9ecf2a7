// Keeping a student's macros out of the instructor's code that includes their files.
//
// A macro such as NDEBUG or EXPECT_EQ would change what that code checks, and one such as N would
// break it. So each ends where the student's file does, unless the compiler then misses the name.
#pragma once

#include "languages/cpp/build/solution_step.hpp"

namespace grader::cpp {

struct Include;

/// Whether an #include in `from` may mean `file`, once both are staged.
bool leads_to(const Include& include, const StagedFile& from, const StagedFile& file);

/// Compiles a unit of the instructor's. The student may supply, as a macro, a name that it uses and
/// that neither it nor a library defines, other than a member's.
StepResult compile_guarded(Toolchain& toolchain, const CompileStep& compile, Unit unit,
                           const StepSettings& settings);

}  // namespace grader::cpp
