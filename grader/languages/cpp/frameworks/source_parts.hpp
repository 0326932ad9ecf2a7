// The parts of a source of tests: its tests, its declarations, and the words that it uses.
#pragma once

#include <set>

#include "languages/cpp/syntax/lexer.hpp"
#include "model/source_file.hpp"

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

struct Declaration {
    std::string_view name;   // The word before its first bracket, `=`, `:` or `;`, or a macro's.
    std::string_view owner;  // The word before `::name`, if there is one.
    std::string_view text;
    bool is_macro = false;
};

/// Those outside any class or function that declare just one name.
std::vector<Declaration> declarations_in(std::string_view text);

/// Not as a member, and not in a block that has a variable of that name.
std::size_t uses_of(std::string_view word, std::string_view text);
std::size_t uses_in(const std::vector<SourceFile>& files, std::string_view word);

/// The words of a file, in whatever form of declaration they stand.
struct Words {
    /// Outside functions' bodies, brackets and values, and right before a value or a body.
    std::vector<Token> given_a_value;
    std::set<std::string_view> used;
};

Words words_in(std::string_view text);

}  // namespace grader::cpp
