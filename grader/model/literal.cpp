#include "model/literal.hpp"

#include <fmt/format.h>

#include <charconv>

#include "base/text.hpp"

namespace grader {
namespace {

constexpr std::string_view escaped_bytes = "\n\t\r\"\\";
constexpr std::string_view escape_letters = "ntr\"\\";

bool ends_literal_word(char c) {
    return is_space(c) || c == ',' || c == '[' || c == ']' || c == '{' || c == '}' || c == '=';
}

}  // namespace

LiteralToken next_literal_token(std::string_view literal, std::size_t from) {
    while (from < literal.size() && is_space(literal[from])) ++from;
    if (from == literal.size()) return {from, {}};
    const char first = literal[from];
    std::size_t end = from + 1;
    if (first == '"' || first == '\'') {
        while (end < literal.size() && literal[end] != first) end += literal[end] == '\\' ? 2U : 1U;
        ++end;
    } else if (!ends_literal_word(first)) {
        while (end < literal.size() && !ends_literal_word(literal[end])) ++end;
    }
    return {from, literal.substr(from, end - from)};
}

std::string text_literal(std::string_view bytes) {
    std::string literal = "\"";
    for (const char c : bytes) {
        if (const std::size_t at = escaped_bytes.find(c); at != std::string_view::npos) {
            literal += {'\\', escape_letters[at]};
        } else if (static_cast<unsigned char>(c) < ' ') {
            literal += fmt::format("\\u{:04x}", static_cast<int>(c));
        } else {
            literal += c;
        }
    }
    return literal + '"';
}

std::optional<std::string> unquote_literal(std::string_view token, char quote) {
    if (token.size() < 2 || token.front() != quote || token.back() != quote) return std::nullopt;
    std::string_view rest = token.substr(1, token.size() - 2);
    std::string bytes;
    while (!rest.empty() && rest.front() != '\n') {
        if (rest.front() != '\\') {
            bytes += rest.front();
            rest.remove_prefix(1);
        } else if (rest.size() >= 6 && rest.starts_with("\\u00")) {
            // Beyond ASCII, an author would mean a character, and the driver would read a byte.
            unsigned char code = 0;
            const char* end = rest.data() + 6;
            if (std::from_chars(end - 2, end, code, 16).ptr != end || code >= 0x80) break;
            bytes += static_cast<char>(code);
            rest.remove_prefix(6);
        } else {
            if (rest.size() < 2) break;
            const std::size_t at = escape_letters.find(rest[1]);
            if (at == std::string_view::npos && rest[1] != quote) break;
            bytes += rest[1] == quote ? quote : escaped_bytes[at];
            rest.remove_prefix(2);
        }
    }
    return rest.empty() ? std::optional(std::move(bytes)) : std::nullopt;
}

}  // namespace grader
