// The `tests` of a group in cases.yaml.
#pragma once

#include "engine/judge/group_kind.hpp"
#include "languages/cpp/frameworks/framework.hpp"

namespace grader::cpp {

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
    std::optional<std::vector<UnitTest>> list;
    Location where;
    Location filter_where;
};

void read_test_settings(const spec::GroupSource& source, Group& group);

/// From `weights`, else from a tag such as [weight=5], else 1. A weight that fits no test throws
/// InputError.
std::vector<Points> weights_of(const std::vector<UnitTest>& tests, const TestSettings& settings);

}  // namespace grader::cpp
