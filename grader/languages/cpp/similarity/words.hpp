// A program's tokens once its macros, aliases and named constants are written out.
#pragma once

#include <cstdint>
#include <set>
#include <string_view>
#include <vector>

#include "languages/cpp/syntax/lexer.hpp"
#include "model/source_file.hpp"

namespace grader::cpp::reading {

struct Word {
    std::string_view text;  // Into the source, or a literal of ours.
    TokenKind kind = TokenKind::symbol;
    int file = 0;
    int line = 0;  // Where a macro is used, and not where it is defined.

    bool is(std::string_view other) const { return text == other; }
    bool is_among(std::string_view choices) const { return cpp::is_among(text, choices); }
    /// A word that is no keyword.
    bool is_name() const;
    Word saying(std::string_view other, TokenKind other_kind = TokenKind::symbol) const {
        return {other, other_kind, file, line};
    }
};

using Words = std::vector<Word>;

using Names = std::set<std::string_view>;

/// One list for each file, without directives, code that a condition turns off, `std::` and
/// `using`. `given` are the words of the instructor's code. The files must outlive it. Any text
/// gives some answer.
std::vector<Words> expanded_words(const std::vector<SourceFile>& files, const Names& given);

/// The parts between the `separator`s that stand outside all brackets.
std::vector<Words> split_outside_brackets(const Words& words, std::string_view separator);

Words slice(const Words& words, std::size_t from, std::size_t to = SIZE_MAX);
void append(Words& words, const Words& more);

/// The number of words that make up the type with which a declaration starts. 0 if it is none.
std::size_t type_length(const Words& words);

}  // namespace grader::cpp::reading
