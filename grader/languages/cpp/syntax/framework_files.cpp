#include "languages/cpp/syntax/framework_files.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "languages/cpp/syntax/lexer.hpp"
#include "model/submission.hpp"

namespace grader::cpp {

bool is_framework_file(std::string_view name) {
    const std::string base = folded_file_name(name);
    const std::string path = "/" + to_lower(name);
    const bool is_in_its_tree =
        std::ranges::any_of(std::array{"/gtest/", "/gmock/", "/googletest/", "/catch2/"},
                            [&](const char* folder) { return contains(path, folder); });
    // An author may keep tests of their own in such a folder.
    const bool is_googles = (base.starts_with("gtest") || base.starts_with("gmock")) &&
                            (base.ends_with(".h") || base.ends_with(".cc"));
    const bool is_named_so = (is_googles || base.starts_with("catch_")) &&
                             !base.ends_with("tests.cpp") && !base.ends_with("_test.cpp") &&
                             !base.ends_with("_test.cc");
    return (is_in_its_tree && is_named_so) ||
           is_among(
               base,
               "catch.hpp catch_amalgamated.hpp catch_amalgamated.cpp doctest.h gtest.h gmock.h "
               "gtest-all.cc gmock-all.cc gmock-gtest-all.cc gtest_main.cc gmock_main.cc "
               "grader-runner.cpp");
}

bool is_framework_macro(std::string_view name) {
    return is_keyword(name) || name == "testing" || name == "Catch" || name == "doctest" ||
           std::ranges::any_of(std::array{"EXPECT_", "ASSERT_", "GTEST_", "ADD_FAILURE", "FAIL",
                                          "TEST", "TYPED_TEST", "REQUIRE", "CHECK", "SECTION",
                                          "SUBCASE", "CATCH_", "INTERNAL_CATCH_", "DOCTEST_"},
                               [&](const char* start) { return name.starts_with(start); });
}

}  // namespace grader::cpp
