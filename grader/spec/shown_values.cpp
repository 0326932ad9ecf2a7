#include "spec/shown_values.hpp"

#include "base/text.hpp"
#include "model/literal.hpp"
#include "spec/function.hpp"

namespace grader::spec {
namespace {

// A number, a truth value or a text as YAML. Statements show C++, as in `'a'` and `1'000LL`.
std::optional<std::string> shown_scalar(std::string_view token) {
    for (const char quote : {'"', '\''}) {
        if (const auto bytes = unquote_literal(token, quote)) return text_literal(*bytes);
    }
    std::string word = to_lower(token);
    if (!word.starts_with('\'')) std::erase(word, '\'');
    if (word.ends_with("ll")) word.resize(word.size() - 2);
    if (word == "true" || word == "false" || parse_number(word)) return word;
    return std::nullopt;
}

// Each plain value as YAML, so that it is held to the signature as those of a case are. Commas or
// line ends part them, and one may follow the name of its parameter and `=`.
std::optional<std::vector<std::string>> shown_values(std::string_view text,
                                                     const std::vector<Parameter>& names = {}) {
    std::vector<std::string> values;
    std::size_t depth = 0;
    bool after_value = false;
    text = trim(text);
    for (LiteralToken token; token.end() < text.size();) {
        const std::size_t gap = token.end();
        token = next_literal_token(text, gap);
        if (token.text == "," || token.text == "]" || token.text == "}") {
            const bool closes = token.text != ",";
            if (closes ? depth == 0 : !after_value) return std::nullopt;
            if (depth > 0) values.back() += closes ? "]" : ", ";
            if (closes) --depth;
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
        if (!piece || (opens && ++depth >= yaml::deepest_nesting)) return std::nullopt;
        values.back() += *piece;
        after_value = !opens;
    }
    return depth == 0 ? std::optional(values) : std::nullopt;
}

// What stands between the brackets of a call to `name`; any other text, whole.
std::string_view inside_call(std::string_view text, std::string_view name) {
    std::string_view rest = trim(text);
    if (!rest.starts_with(name)) return text;
    if (rest.ends_with(';')) rest.remove_suffix(1);
    rest = trim(rest.substr(name.size()));
    return rest.starts_with('(') && rest.ends_with(')') ? rest.substr(1, rest.size() - 2) : text;
}

}  // namespace

std::optional<std::string> read_shown_arguments(std::string_view text, const Signature& signature) {
    const auto values = shown_values(inside_call(text, signature.name), signature.parameters);
    if (!values) return std::nullopt;
    if (values->size() != signature.parameters.size()) {
        throw InputError({}, "`" + signature.name + "` takes " +
                                 counted(signature.parameters.size(), "argument") + ", not " +
                                 std::to_string(values->size()));
    }
    return read_arguments(yaml::parse("[" + join(*values, ", ") + "]", ""), signature);
}

std::optional<std::string> read_shown_result(std::string_view text, const Signature& signature) {
    const auto values = shown_values(text);
    if (!values || values->size() != 1) return std::nullopt;
    return read_result(yaml::parse(values->front(), "").labelled("the result"), signature);
}

bool is_one_shown_value(std::string_view text) {
    const auto values = shown_values(text);
    return values && values->size() == 1;
}

}  // namespace grader::spec
