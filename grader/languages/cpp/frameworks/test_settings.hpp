// The `tests` of a group in cases.yaml.
#pragma once

#include "languages/cpp/frameworks/framework.hpp"
#include "spec/group_reader.hpp"

namespace grader::cpp {

struct SuiteTest {
    std::string name;
    std::string source;  // The one whose program runs it, from the folder of test cases.
    std::vector<std::string> tags;
    Location where;  // In a staged file. Empty if it is from `list`.
};

struct TestWeight {
    std::string pattern;  // A test's name, in which `*` may stand for any text.
    Points weight;
    Location where;
};

struct TestSettings {
    std::vector<std::string> sources;
    Framework framework = Framework::gtest;
    std::string filter;
    std::vector<TestWeight> weights;
    std::vector<DataFile> files;
    /// Where there is no reference to list them, as in a handout.
    std::optional<std::vector<SuiteTest>> list;
    Location where;
    Location filter_where;
};

void read_test_settings(const spec::GroupSource& source, Group& group);

/// From `weights`, else from a tag such as [weight=5], else 1. A weight that fits no test throws
/// InputError.
std::vector<Points> weights_of(const std::vector<SuiteTest>& tests, const TestSettings& settings);

}  // namespace grader::cpp
