// The text in which a function's arguments and result are kept, such as `[1.5, 2]` or `"a\n"`.
// A JSON library would refuse `007`, `.5`, `nan` and strings that are not UTF-8, and would not say
// where two values first differ.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader {

/// A mark of punctuation, a text with its quotes, or a word such as a number.
struct LiteralToken {
    std::size_t offset = 0;
    std::string_view text;  // Empty at the end.

    std::size_t end() const { return offset + text.size(); }
};

/// The first at or after `from`. It also knows what statements show: braces, `=` and `'a'`.
LiteralToken next_literal_token(std::string_view literal, std::size_t from);

std::string text_literal(std::string_view bytes);

/// The bytes that a token in these quotes stands for; absent for any other token.
std::optional<std::string> unquote_literal(std::string_view token, char quote = '"');

}  // namespace grader
