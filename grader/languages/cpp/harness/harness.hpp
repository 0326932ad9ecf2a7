// Building a student's files into a program of the instructor's: a driver, or unit tests.
#pragma once

#include "languages/cpp/toolchain.hpp"

namespace grader::cpp {

/// The macros that start a test, parted by spaces.
constexpr std::string_view test_macros = "TEST TEST_F TEST_P TYPED_TEST TEST_CASE SCENARIO";

struct HarnessBuild {
    std::optional<Runnable> program;
    /// On the student's and the provided sources, which anyone may read.
    std::string own_log;
    /// On the harness and the link. It may quote the harness.
    std::string harness_log;
    /// Of those, the errors in which no file of the student's can have had a hand.
    std::string authors_log;
    std::vector<SourceFile> sources;       // The student's files that it used.
    std::vector<SourceFile> tests;         // The harness's files that it used.
    std::vector<std::string> idle_spares;  // They compile, and nothing needs them.
    /// Declared but not defined, as written in C++. The program ends if it meets one.
    std::vector<std::string> undefined;
    bool harness_needs_undefined = false;
    bool passed_limit = false;
    // As in Build.
    bool has_unset_locals = false;
    bool borrows_inline_code = false;
    /// A name of a header that the tests have taken, where that is why there is no program.
    std::string clash;
    Message ambiguity;  // As in Build.
};

/// With Linking::all_sources every named source of the student's is linked, and otherwise those
/// that are needed. A source that some other file #includes never is.
HarnessBuild build_harness(Toolchain& toolchain, const BuildRequest& request,
                           const Harness& harness);

/// The unit of one of the harness's sources, with the request's files at hand.
struct HarnessUnit {
    Unit unit;
    std::set<std::string> student_files;  // The names of those that it may include.
};
HarnessUnit unit_of_harness(const BuildRequest& request, const Harness& harness,
                            const std::string& source);

}  // namespace grader::cpp
