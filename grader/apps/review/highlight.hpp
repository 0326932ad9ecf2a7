// C++ cut into pieces for a page to colour.
#pragma once

#include <string>
#include <vector>

namespace grader::review {

struct CodePiece {
    std::string kind;  // keyword, number, string, directive, comment, or empty.
    std::string text;  // Printable.
};

/// One list for each of split_lines(source).
std::vector<std::vector<CodePiece>> highlight(const std::string& source);

}  // namespace grader::review
