// The programs that a group's test sources make, and the tests in each.
#pragma once

#include "languages/cpp/frameworks/test_settings.hpp"

namespace grader::cpp {

/// Each source that has tests is a program of its own, so that a compile error in one costs no
/// other. A source without tests is a helper, and is linked into all of them.
struct TestPrograms {
    TestRunner runner;
    std::map<std::string, Harness> by_source;
    std::vector<UnitTest> tests;  // Those that the filter selects.
};

/// `files` are those of Harnesses::suite_files. The tests are listed by the reference's build,
/// unless the settings list them. The author's mistakes throw InputError.
TestPrograms make_test_programs(const judge::SuiteContext& suite, const TestSettings& settings,
                                const std::vector<SourceFile>& files);

}  // namespace grader::cpp
