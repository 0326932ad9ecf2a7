// All that differs between GoogleTest, Catch2 and doctest, other than their runners in assets/.
#pragma once

#include "engine/judge/author_tools.hpp"
#include "languages/cpp/harness/harness.hpp"

namespace grader::cpp {

enum class Framework { gtest, catch2, doctest };
inline EnumNames enum_names(Framework) {
    return {"gtest", "catch2", "doctest"};
}

/// A framework, ready to be built into programs.
struct FrameworkSetup {
    /// With the runner, and without any test yet. Its `required` are to follow the test source.
    Harness harness;
    std::string package;    // Empty for the course's own copy.
    bool may_fork = false;  // The tests have a death test, or fork in another way.
};

/// For these files of the suite: from the course's own copy if they include one, and otherwise
/// from the machine's. Throws InputError at `where` if there is neither. A student's
/// tests get any copy that the suite has.
FrameworkSetup set_up_framework(const judge::AuthorTools& tools, Framework framework,
                                const std::vector<SourceFile>& files, const Location& where,
                                bool are_students = false);

/// Without the line that has a framework compile itself and its main() into the file, since the
/// runner does that once for the class.
std::string without_own_main(std::string text);

/// It runs every test.
Invocation runner_invocation(const Exercise& exercise, Framework framework);
/// `filter` is in the framework's own syntax, and may be empty.
Invocation listing_invocation(const Exercise& exercise, Framework framework,
                              const std::string& filter);
Invocation test_invocation(const Exercise& exercise, Framework framework, const std::string& test,
                           const std::vector<std::string>& tags);

/// Before its first benchmark, Catch2 measures the clock, with time and memory that are not the
/// student's. Each benchmark then takes one sample.
bool has_benchmarks(Framework framework, const std::vector<SourceFile>& files);
Invocation with_room_for_benchmarks(Invocation invocation);

/// Throws InputError unless some edition of it is at hand. Returns its package, as in
/// FrameworkSetup.
std::string require_framework(const judge::AuthorTools& tools, Framework framework,
                              const Location& where);

/// For `doctor`: the frameworks that are installed, by name.
std::vector<std::string> installed_frameworks(const Toolchain& toolchain);

}  // namespace grader::cpp
