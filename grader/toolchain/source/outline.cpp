#include "toolchain/source/outline.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader::toolchain {
namespace {

bool is_word_byte(char c) {
    return is_digit(c) || c == '_' || (to_lower(c) >= 'a' && to_lower(c) <= 'z');
}

// Of the word, comment, literal, directive or single character that starts the text.
std::size_t piece_length(std::string_view text) {
    if (text.starts_with("//") || text[0] == '#') return text.find('\n');
    if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size()) + 2;
    std::size_t end = 1;
    if (text[0] == '"' || text[0] == '\'') {
        while (end < text.size() && text[end] != text[0] && text[end] != '\n')
            end += text[end] == '\\' ? 2U : 1U;
        return end + 1;
    }
    while (is_word_byte(text[0]) && end < text.size() &&
           (is_word_byte(text[end]) || (is_digit(text[0]) && text[end] == '\'')))
        ++end;
    return end;
}

// What has been read of one declaration outside any function or class.
struct Heading {
    std::string_view last_word;
    std::string_view function;
    bool is_private = false;
    bool is_namespace = false;
};

}  // namespace

Outline outline_of(std::string_view source) {
    Outline outline;
    Heading heading;
    int depth = 0;
    while (!source.empty()) {
        const std::string_view piece = source.substr(0, piece_length(source));
        source.remove_prefix(piece.size());
        if (piece[0] == '#') {
            const std::vector<std::string> parts = split(piece.substr(1), '"');
            if (parts.size() > 2 && trim(parts[0]) == "include")
                outline.includes.push_back(parts[1]);
        } else if (is_word_byte(piece[0])) {
            heading.last_word = piece;
            heading.is_namespace |= piece == "namespace";
            heading.is_private |= heading.function.empty() &&
                                  (piece == "static" || piece == "using" || piece == "constexpr");
        } else if (piece == "(" && heading.function.empty()) {
            heading.function = heading.last_word;
        } else if (piece == "=" && depth == 0 && heading.function.empty() && !heading.is_private) {
            outline.defined.emplace(heading.last_word);
            heading.is_private = true;
        } else if (piece == "{") {
            if (depth == 0 && !heading.is_private && !heading.function.empty())
                outline.defined.emplace(heading.function);
            if (depth > 0 || !heading.is_namespace) ++depth;
            heading = {};
        } else if (piece == "}" || piece == ";") {
            if (piece == "}" && depth > 0) --depth;
            heading = {};
        }
    }
    return outline;
}

}  // namespace grader::toolchain
