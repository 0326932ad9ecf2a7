// The C++ files of a suite, as parts of the programs that solutions are built into.
#pragma once

#include "engine/judge/group_kind.hpp"
#include "languages/cpp/harness/harness.hpp"

namespace grader::cpp {

/// These sources of the folder of test cases and what they include from it, with tests_prefix.
/// Nothing else of the suite is in reach of their compiler.
std::vector<SourceFile> suite_files_for(const Exercise& exercise,
                                        const std::vector<std::string>& sources);

/// `sources` and those of `files` that they include.
std::vector<SourceFile> with_includes(const std::vector<SourceFile>& files,
                                      const std::vector<std::string>& sources);

/// Throws InputError, at the first error's place if it has one, unless the harness builds.
Runnable require_build(const judge::Solution& reference, const Harness& harness,
                       const Location& where);

/// All that can be checked without a reference: the sources that include no file of the student's.
void require_compiling_alone(const judge::AuthorTools& tools, const Harness& harness,
                             const Location& where);

}  // namespace grader::cpp
