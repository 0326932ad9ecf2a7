// Telling apart the programs that lie in one student's folder, without compiling them.
#pragma once

#include "tools/similarity/reading.hpp"

namespace grader::cpp::reading {

using similarity::SeparateProgram;

/// Each source with a main(), or with the exercise's function, starts one, and so do the student's
/// own tests. With `prefers_named`, a source with the name that was asked for leaves out the
/// others.
std::vector<SeparateProgram> separate_programs(const std::vector<SourceFile>& files,
                                               const Exercise& exercise, bool prefers_named);

/// The `spares` that a build of `files` may link: each source that defines a name which they use
/// and do not define, and the headers that it includes.
std::vector<SourceFile> helpers_among(std::vector<SourceFile> spares,
                                      const std::vector<SourceFile>& files);

}  // namespace grader::cpp::reading
