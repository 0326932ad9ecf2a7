// Just enough of C++'s lexical rules to tell code from comments and strings.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>
#include "engine/language/syntax.hpp"

namespace grader::cpp {

/// Comments and white space are dropped. Any bytes give some list of tokens.
std::vector<Token> tokenize(std::string_view source);

/// The same with the parts of each directive in its place, and without any #include.
std::vector<Token> tokens_with_macros(std::string_view source);

/// The place after the bracket that closes the one at `open`, or the size if none does. Brackets of
/// other shapes do not count, since the branches of an #if may leave those unpaired.
std::size_t past_bracket(const auto& tokens, std::size_t open) {
    int depth = 0;
    for (std::size_t at = open; at < tokens.size(); ++at) {
        const std::string_view first = tokens[open].text;
        const std::string_view last = first == "("   ? ")"
                                      : first == "[" ? "]"
                                      : first == "{" ? "}"
                                                     : first;
        depth +=
            static_cast<int>(tokens[at].text == first) - static_cast<int>(tokens[at].text == last);
        if (depth == 0) return at + 1;
    }
    return tokens.size();
}

/// `added` has the texts to insert, by offset.
std::string with_insertions(std::string_view source,
                            const std::map<std::size_t, std::string>& added);

/// With `suffix` after each use of the word in code or in a macro, other than after `std::`, `.` or
/// `->`.
std::string with_word_lengthened(std::string_view source, std::string_view word,
                                 const std::string& suffix);

bool is_keyword(std::string_view word);

/// 1 for a token that opens an #if of any kind, -1 for #endif, and otherwise 0.
int condition_step(const Token& token);

/// At the top level and outside any #if, which may well leave the definition out.
bool defines_function(std::string_view source, std::string_view name);

/// `class name {` or `struct name {`, wherever it stands.
bool defines_class(std::string_view source, std::string_view name);

struct Include {
    enum class Form { quoted, angled, macro };
    Form form;
    std::string_view name;  // Into the source. Empty for a macro, which may name any file.
};

/// All of them, whatever #if they are under.
std::vector<Include> includes_in(std::string_view source);

/// A directive's words and signs after the `#`, such as "pragma", "once".
std::vector<std::string> words_of(const Token& directive);

/// Overwrites `part`, which lies in `source`, with spaces. Its line ends stay.
void blank_out(std::string& source, std::string_view part);

/// With spaces in their place, other than on a directive's line.
std::string without_comments(const std::string& text);

/// Outside comments, strings and directives.
bool mentions(std::string_view source, std::string_view word);

}  // namespace grader::cpp
