#include "spec/shown_values.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/units.hpp"
#include "model/literal.hpp"

namespace grader::spec {
namespace {

// Statements also have such forms as `'a'` and `1'000LL`.
std::optional<std::string> shown_scalar(std::string_view token) {
    for (const char quote : {'"', '\''}) {
        if (const auto bytes = unquote_literal(token, quote)) return text_literal(*bytes);
    }
    std::string word = to_lower(token);
    if (!word.starts_with('\'')) std::erase(word, '\'');
    if (word.ends_with("ll")) word.resize(word.size() - 2);
    if (const auto whole = parse_integer(word)) return std::to_string(*whole);
    if (const auto number = parse_number(word)) return fmt::to_string(*number);
    return word == "true" || word == "false" ? std::optional(word) : std::nullopt;
}

// What stands between the brackets of a call to `name`; any other text, whole.
std::string_view inside_call(std::string_view text, std::string_view name) {
    if (!text.starts_with(name)) return text;
    const std::string_view rest =
        trim(text.substr(0, text.find_last_not_of(';') + 1).substr(name.size()));
    return rest.starts_with('(') && rest.ends_with(')') ? trim(rest.substr(1, rest.size() - 2))
                                                        : text;
}

}  // namespace

std::optional<std::vector<std::string>> shown_literals(std::string_view text,
                                                       const Signature& function) {
    const std::vector<Parameter>& names = function.parameters;
    std::vector<std::string> values;
    std::size_t depth = 0;
    bool after_value = false;
    text = inside_call(trim(text), function.name);
    for (LiteralToken token; token.end() < text.size();) {
        const std::size_t gap = token.end();
        token = next_literal_token(text, gap);
        const bool closes = token.text == "]" || token.text == "}";
        if (closes || token.text == ",") {
            if (closes ? depth-- == 0 : !after_value) return std::nullopt;
            if (closes) values.back() += ']';
            after_value = closes;
            continue;
        }
        if (after_value && (depth > 0 || text.find('\n', gap) > token.offset)) return std::nullopt;
        if (depth == 0) {
            const LiteralToken sign = next_literal_token(text, token.end());
            if (values.size() < names.size() && token.text == names[values.size()].name &&
                sign.text == "=")
                token = next_literal_token(text, sign.end());
            values.emplace_back();
        }
        const bool opens = token.text == "[" || token.text == "{";
        const std::optional<std::string> piece = opens ? "[" : shown_scalar(token.text);
        if (!piece) return std::nullopt;
        values.back() += depth > 0 && !values.back().ends_with('[') ? ", " + *piece : *piece;
        depth += opens ? 1 : 0;
        after_value = !opens;
    }
    return depth == 0 ? std::optional(values) : std::nullopt;
}

}  // namespace grader::spec
