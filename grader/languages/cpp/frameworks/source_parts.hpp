// The parts of a source of tests: its tests, its declarations, and the words that it uses.
#pragma once

#include <set>

#include "languages/cpp/syntax/token_list.hpp"

namespace grader::cpp {

/// `MACRO(...) {...}`, with the comments above it.
struct TestBlock {
    std::string_view macro;
    std::string_view text;
    int first_line = 0;  // Of its heading, as is last_line.
    int last_line = 0;

    bool is_at(int line) const { return first_line <= line && line <= last_line; }
};

std::vector<TestBlock> test_blocks_in(std::string_view text);

/// One outside any class or function, or a macro that has a value.
struct Declaration {
    std::string_view text;  // With the comments above it.
    std::vector<std::string_view> names;
    std::string_view owner;  // The word before `::name`, if there is one.
    bool is_macro = false;
};

struct SourceParts {
    std::vector<Declaration> declarations;
    /// The names, of members too, that stand right before a value or a body.
    std::vector<Token> given_a_value;
    std::set<std::string_view> used;  // The words that it does not merely declare.
};

SourceParts parts_of(std::string_view text);

/// Not as a member, and not in a block that has a variable of that name.
std::size_t uses_of(std::string_view word, std::string_view text);

}  // namespace grader::cpp
