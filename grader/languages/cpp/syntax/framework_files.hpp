// Knowing the files of the test frameworks by their names.
#pragma once

#include <string_view>

namespace grader::cpp {

/// A header or a source of GoogleTest, Catch2 or doctest, such as a course or a student has copied.
/// Our runner for it counts too.
bool is_framework_file(std::string_view name);

/// A macro with which tests are written or judged, or a keyword.
bool is_framework_macro(std::string_view name);

}  // namespace grader::cpp
