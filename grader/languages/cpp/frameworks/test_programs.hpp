// The programs that a group's test sources make, and the tests in each.
#pragma once

#include "engine/judge/group_kind.hpp"
#include "languages/cpp/frameworks/test_settings.hpp"

namespace grader::cpp {

/// Each source that has tests is a program of its own, so that a compile error in one costs no
/// other. A source without tests is a helper, and is linked into all of them.
struct TestPrograms {
    std::map<std::string, Harness> by_source;
    std::vector<SuiteTest> tests;  // Those that the filter selects.
    std::string package;
    bool may_fork = false;
};

/// `files` are those of Harnesses::suite_files. The tests are listed by the reference's build,
/// unless the settings list them. The author's mistakes throw InputError.
TestPrograms make_test_programs(const judge::SuiteContext& suite, const TestSettings& settings,
                                std::vector<SourceFile> files);

}  // namespace grader::cpp
