#include "toolchain/source/framework_files.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "model/submission.hpp"
#include "toolchain/source/lexer.hpp"

namespace grader::toolchain {

bool is_framework_file(std::string_view name) {
    const std::string base = folded_file_name(name);
    const std::string path = "/" + to_lower(name);
    return std::ranges::any_of(
               std::array{"catch.hpp", "catch_amalgamated.", "doctest.h", "gtest.h", "gmock.h",
                          "gtest-", "gmock-", "gtest_main.", "gmock_main.", "grader-runner."},
               [&](const char* start) { return base.starts_with(start); }) ||
           std::ranges::any_of(std::array{"/gtest/", "/gmock/", "/googletest/", "/catch2/"},
                               [&](const char* folder) { return contains(path, folder); });
}

bool is_framework_macro(std::string_view name) {
    return is_keyword(name) || name == "testing" || name == "Catch" || name == "doctest" ||
           std::ranges::any_of(std::array{"EXPECT_", "ASSERT_", "GTEST_", "ADD_FAILURE", "FAIL",
                                          "TEST", "TYPED_TEST", "REQUIRE", "CHECK", "SECTION",
                                          "SUBCASE", "CATCH_", "INTERNAL_CATCH_", "DOCTEST_"},
                               [&](const char* start) { return name.starts_with(start); });
}

}  // namespace grader::toolchain
