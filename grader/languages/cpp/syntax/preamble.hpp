// The #include lines that a file starts with.
#pragma once

#include "languages/cpp/syntax/lexer.hpp"

namespace grader::cpp {

struct Preamble {
    /// Each with its line. Any code ends them, as does any directive that could bear on them.
    std::vector<std::pair<Include, std::string_view>> includes;
    bool is_guarded = false;  // They stand inside an #ifndef.
};

/// In a header, a guard may come first. It points into `source`.
Preamble preamble_of(std::string_view source, bool is_header);

}  // namespace grader::cpp
