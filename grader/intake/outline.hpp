// A rough reading of a source file: enough to tell which files make one program.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace grader::intake {

struct Outline {
    std::vector<std::string> includes;  // Those in quotes, as written.
    std::set<std::string> defined;      // Functions and variables that other files can link to.
    std::set<std::string> mentioned;

    bool has_main() const { return defined.contains("main"); }
};

/// Any bytes give some outline.
Outline outline_of(std::string_view source);

}  // namespace grader::intake
