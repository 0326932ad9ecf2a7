// Telling from a compile error that a student's header uses a name which the tests have taken, and
// giving the student's thing another.
#pragma once

#include "languages/cpp/harness/harness.hpp"

namespace grader::cpp {

struct NameClash {
    std::string name;
    /// The tests cannot mean the student's thing by it, so that may be given another name.
    bool can_rename = false;
    /// It is the student's own mistake unless their headers compile without the tests.
    bool needs_sound_headers = false;
};

/// Of the first error in the log of an instructor's source.
std::optional<NameClash> find_name_clash(std::string_view log, const Staging& files);

/// Whether the log's first error is that something is defined twice.
bool starts_with_second_definition(std::string_view log);

struct BuildAttempt {
    HarnessBuild build;
    std::optional<NameClash> clash;
    FileSet broken;  // The student's sources that the program needs, and that do not compile.
    FileSet broken_strays;  // Their others that do not.
};
using Builder = std::function<BuildAttempt(const BuildRequest&)>;

/// The first build in which renaming has ended every clash, or else that of the sources as written.
HarnessBuild build_around_clashes(const BuildRequest& request, const Builder& build);

}  // namespace grader::cpp
