// Compares return values token by token: brackets and commas must be the same, and what stands
// between them must mean the same. A JSON library would refuse `nan`, `inf` and strings that are
// not UTF-8, and would not say where two values first differ.
#include <algorithm>
#include <charconv>
#include <string>

#include "base/text.hpp"
#include "engine/compare/compare.hpp"
#include "engine/compare/numbers.hpp"

namespace grader::compare {
namespace {

bool is_punctuation(char c) {
    return c == '[' || c == ']' || c == ',';
}

struct LiteralToken {
    std::size_t offset = 0;
    std::string_view text;  // Empty at the end.

    std::size_t end() const { return offset + text.size(); }
};

LiteralToken next_literal_token(std::string_view literal, std::size_t from) {
    while (from < literal.size() && is_space(literal[from])) ++from;
    if (from == literal.size()) return {from, {}};
    std::size_t end = from + 1;
    if (literal[from] == '"') {
        while (end < literal.size() && literal[end] != '"') end += literal[end] == '\\' ? 2U : 1U;
        ++end;
    } else if (!is_punctuation(literal[from])) {
        while (end < literal.size() && !is_space(literal[end]) && !is_punctuation(literal[end])) {
            ++end;
        }
    }
    return {from, literal.substr(from, end - from)};
}

// The bytes that a quoted token stands for; nullopt if it is malformed.
std::optional<std::string> unquote(std::string_view text) {
    constexpr std::string_view letters = "ntr\"\\";
    constexpr std::string_view meanings = "\n\t\r\"\\";
    if (text.size() < 2 || text.front() != '"' || text.back() != '"') return std::nullopt;
    text = text.substr(1, text.size() - 2);
    std::string bytes;
    while (!text.empty()) {
        if (text.front() != '\\') {
            bytes += text.front();
            text.remove_prefix(1);
        } else if (text.size() >= 6 && text.starts_with("\\u00")) {
            unsigned char code = 0;
            const char* end = text.data() + 6;
            if (std::from_chars(end - 2, end, code, 16).ptr != end) return std::nullopt;
            bytes += static_cast<char>(code);
            text.remove_prefix(6);
        } else if (text.size() >= 2 && letters.find(text[1]) != std::string_view::npos) {
            bytes += meanings[letters.find(text[1])];
            text.remove_prefix(2);
        } else {
            return std::nullopt;
        }
    }
    return bytes;
}

bool literal_tokens_agree(std::string_view expected, std::string_view actual, Scalar scalar,
                          const Comparison& rule) {
    if (expected == actual) return true;
    switch (scalar) {
        case Scalar::integer:
        case Scalar::long_integer:
            return parse_integer(expected) && parse_integer(expected) == parse_integer(actual);
        case Scalar::real:
            return numbers_agree(expected, actual, rule);
        case Scalar::character:
        case Scalar::text: {
            const std::optional<std::string> a = unquote(expected);
            const std::optional<std::string> b = unquote(actual);
            return a && b && (rule.case_sensitive ? *a == *b : to_lower(*a) == to_lower(*b));
        }
        case Scalar::boolean:
            break;
    }
    return false;
}

}  // namespace

std::optional<Difference> compare_values(std::string_view expected, std::string_view actual,
                                         ValueType type, const Comparison& rule) {
    LiteralToken wanted;
    LiteralToken given;
    do {
        wanted = next_literal_token(expected, wanted.end());
        given = next_literal_token(actual, given.end());
        if (!literal_tokens_agree(wanted.text, given.text, type.scalar, rule)) {
            return Difference{wanted.offset, given.offset};
        }
    } while (!wanted.text.empty());
    return std::nullopt;
}

}  // namespace grader::compare
