// Reading what a test runner recorded; assets/test_records.hpp writes it.
#pragma once

#include "engine/judge/solution.hpp"

namespace grader::cpp {

/// What a record has to start with. It differs each time that the grader starts.
const std::string& record_token();

struct UnitTest {
    std::string name;
    std::string source;             // The one whose program runs it, from the folder of test cases.
    std::vector<std::string> tags;  // In doctest, its suite if it has one.
    Location where;  // In a staged file, with its prefix. Empty if it is from `list`.
};

/// In the order of their lines, each name once for each set of tags. Nullopt if the listing did not
/// reach its end.
std::optional<std::vector<UnitTest>> read_listing(const sandbox::Run& run);

/// Of a run of many tests.
std::set<std::string> read_passing_tests(const sandbox::Run& run);

/// AC only if the runner recorded that this test ran, and that the whole run passed. SKIP if the
/// test skipped itself.
CaseResult read_test_run(const sandbox::Run& run, const std::string& test, const Limits& limits,
                         const judge::CaseBuild& build);

}  // namespace grader::cpp
