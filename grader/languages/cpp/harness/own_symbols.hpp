// Keeping what a student's sources define apart from what the instructor's do.
//
// A student cannot know the names in a hidden test. Where both define `print` or `Counter`, the
// linker would refuse the program or, worse, take one side's code for both.
#pragma once

#include "languages/cpp/build/elf_file.hpp"
#include "languages/cpp/build/staging.hpp"

namespace grader::cpp {

/// The names of the functions and variables that an object defines and that `headers` declare too.
std::set<std::string> names_in_both(const Symbols& object, const Staging& files,
                                    const FileSet& headers);

/// The symbols that the student's objects define and have to keep to themselves. `seen` are the
/// files that the instructor's objects are made from. `of_headers` is what the student's among them
/// define by themselves, and so on both sides; it costs a compile.
std::set<std::string> private_symbols(const Symbols& student, const Symbols& instructor,
                                      const Staging& files, const FileSet& seen,
                                      const Lazy<Symbols>& of_headers);

}  // namespace grader::cpp
