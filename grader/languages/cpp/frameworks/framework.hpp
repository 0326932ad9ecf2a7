// All that differs between GoogleTest, Catch2 and doctest, other than their runners in assets/.
#pragma once

#include "engine/judge/author_tools.hpp"
#include "languages/cpp/frameworks/test_records.hpp"
#include "languages/cpp/toolchain.hpp"

namespace grader::cpp {

enum class Framework { gtest, catch2, doctest };
inline EnumNames enum_names(Framework) {
    return {"gtest", "catch2", "doctest"};
}

/// A framework, ready to be built into programs and to run them.
class TestRunner {
public:
    /// For these files of tests: from the course's own copy if they include one, and otherwise from
    /// the machine's. Throws InputError at `where` if there is neither. A student's tests get any
    /// copy that the suite has.
    TestRunner(const judge::AuthorTools& tools, Framework framework,
               const std::vector<SourceFile>& files, const Location& where, bool are_students);

    /// The program of one source among `files`.
    Harness harness_for(const std::string& source, const std::vector<SourceFile>& files) const;
    /// Whether that is a source of the framework itself.
    bool is_own_source(const std::string& source) const;
    /// None for the course's own copy.
    const std::vector<std::string>& packages() const { return packages_; }

    const Invocation& all_tests() const { return all_tests_; }
    /// `filter` is in the framework's own syntax, and may be empty.
    Invocation listing(const std::string& filter) const;
    Invocation only(const UnitTest& test) const;

private:
    Framework framework_;
    Harness harness_;  // Without any test yet.
    std::vector<std::string> packages_;
    Invocation all_tests_;
};

/// For tests that are not written yet. Throws InputError unless some edition of it is at hand.
std::vector<std::string> packages_for(const judge::AuthorTools& tools, Framework framework,
                                      const Location& where);

/// For `doctor`: the frameworks that are installed, by name.
std::vector<std::string> installed_frameworks(const Toolchain& toolchain);

}  // namespace grader::cpp
