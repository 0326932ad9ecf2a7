// Code cut into pieces for a page to colour.
#pragma once

#include <string>
#include <vector>
#include "engine/language/syntax.hpp"

namespace grader::review {

struct CodePiece {
    std::string kind;  // keyword, number, string, directive, comment, or empty.
    std::string text;  // Printable.
};

/// One list for each of split_lines(source). Without a syntax, nothing is coloured.
std::vector<std::vector<CodePiece>> highlight(const std::string& source, const Syntax* syntax);

}  // namespace grader::review
