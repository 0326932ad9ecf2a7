// Comparing what this build writes with what an earlier release wrote.
#pragma once

#include <set>

#include "tests/harness.hpp"

namespace grader::e2e {

/// Measurements, places and sentences for people. Scripts rely only on their being there.
inline const std::set<std::string> fields_that_may_change = {
    "advice",      "attention", "cache",      "compile_log",    "compiler",
    "containment", "course",    "cpu_ms",     "grader_build",   "grader_version",
    "hint",        "jobs",      "memory_kb",  "message",        "notes",
    "finding",     "output",    "setup_hash", "slowest_ms",     "suggested_limit_ms",
    "version",     "why",       "findings",   "counterexample", "suite_hash"};

/// Every field of `then` is still there, with the same value. New fields are welcome.
inline void expect_superset(const Json& now, const Json& then, const std::string& place,
                            bool any_value = false) {
    if (then.is_object()) {
        for (const auto& [key, value] : then.items()) {
            ASSERT_TRUE(now.contains(key)) << place << " has lost the field " << key;
            expect_superset(now[key], value, place + "/" + key,
                            any_value || fields_that_may_change.contains(key));
        }
    } else if (then.is_array()) {
        ASSERT_TRUE(now.is_array()) << place;
        ASSERT_TRUE(any_value || now.size() == then.size()) << place << " is now " << now;
        for (std::size_t i = 0; i < std::min(now.size(), then.size()); ++i)
            expect_superset(now[i], then[i], fmt::format("{}/{}", place, i), any_value);
    } else if (!any_value) {
        EXPECT_EQ(now, then) << place;
    } else if (!then.is_null()) {
        EXPECT_STREQ(now.type_name(), then.type_name()) << place;
    }
}

}  // namespace grader::e2e
