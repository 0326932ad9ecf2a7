// The right answer beside the program's, so that the difference can be seen.
#pragma once

#include <string>

#include "model/result.hpp"
#include "render/text/terminal.hpp"

namespace grader::render {

/// Two indented columns under their headings, cut around the marks, with blanks made visible.
/// A wrong answer without marks is marked where the texts part, if it is too long to show whole.
std::string side_by_side(Excerpt expected, Excerpt actual, Verdict verdict, const TextStyle& style);

}  // namespace grader::render
