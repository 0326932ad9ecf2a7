// A rough reading of a source file: enough to tell a second upload from a second file.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace grader::cpp {

struct Outline {
    std::vector<std::string> includes;  // Those in quotes, as written.
    std::set<std::string> defined;      // Functions and variables that other files can link to.
};

/// Any bytes give some outline.
Outline outline_of(std::string_view source);

}  // namespace grader::cpp
