// Just enough of C++'s lexical rules to tell code from comments and strings.
#pragma once

#include <array>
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

/// `choices` are parted by single spaces.
bool is_among(std::string_view word, std::string_view choices);

/// Calls `take(open, close)` for each pair of brackets from `start` on, until that returns false.
/// Each shape is paired by itself, since the branches of an #if may leave another unpaired.
void pair_brackets(const auto& tokens, std::size_t start, const auto& take) {
    constexpr std::string_view brackets = "()[]{}";
    std::array<std::vector<std::size_t>, 3> open;
    for (std::size_t at = start; at < tokens.size(); ++at) {
        const std::size_t sign =
            tokens[at].text.size() == 1 ? brackets.find(tokens[at].text[0]) : brackets.size();
        if (sign >= brackets.size()) continue;
        std::vector<std::size_t>& same_shape = open[sign / 2];
        if (sign % 2 == 0) same_shape.push_back(at);
        if (sign % 2 == 0 || same_shape.empty()) continue;
        if (!take(same_shape.back(), at)) return;
        same_shape.pop_back();
    }
}

/// The place after the bracket that closes the one at `open`, or the size if none does. For any
/// other token, it is the place after that.
std::size_t past_bracket(const auto& tokens, std::size_t open) {
    if (open < tokens.size() && !is_among(tokens[open].text, "( [ {")) return open + 1;
    std::size_t past = tokens.size();
    pair_brackets(tokens, open, [&](std::size_t first, std::size_t last) {
        if (first == open) past = last + 1;
        return first != open;
    });
    return past;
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

/// What an #include, an #include_next or an #import names. Absent for any other token.
std::optional<Include> include_at(const Token& token);
/// All of them, whatever #if they are under.
std::vector<Include> includes_in(std::string_view source);

/// A directive's words and signs after the `#`, such as "pragma", "once". Any other token has
/// none.
std::vector<std::string> words_of(const Token& directive);

/// Overwrites `part`, which lies in `source`, with spaces. Its line ends stay.
void blank_out(std::string& source, std::string_view part);

/// With spaces in their place, other than on a directive's line.
std::string without_comments(const std::string& text);

/// Outside comments, strings and directives.
bool mentions(std::string_view source, std::string_view word);

}  // namespace grader::cpp
