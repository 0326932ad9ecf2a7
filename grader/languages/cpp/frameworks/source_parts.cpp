#include "languages/cpp/frameworks/source_parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"

namespace grader::cpp {
namespace {

bool is_sign_in(const Token& token, std::string_view choices) {
    return contains(choices, fmt::format(" {} ", token.text));
}

// The name in the brackets that open here, as in `int (*rule)(int)`, `int (Box::*rules[2])()` and
// `int (&row)[3]`. Otherwise 0.
std::size_t name_in_brackets(const std::vector<Token>& tokens, std::size_t open) {
    const std::size_t end = tokens[open].text == "(" ? past_bracket(tokens, open) : tokens.size();
    if (end == tokens.size() || !is_sign_in(tokens[end], " ( [ ")) return 0;
    std::size_t at = open + 1;
    while (at + 2 < end && tokens[at + 1].text == "::") at += 2;
    if (!is_sign_in(tokens[at], " * & ")) return 0;
    while (is_sign_in(tokens[at], " * & const ")) ++at;
    return tokens[at].kind == TokenKind::word ? at : 0;
}

// Whether these brackets come before a declaration's name, as in `function<int(int)> rule`.
bool is_part_of_type(const std::vector<Token>& tokens, std::size_t start, std::size_t open) {
    std::ptrdiff_t angles = 0;
    for (std::size_t at = start; at < open; ++at) {
        if (tokens[at].text == "operator") return false;
        angles += tokens[at].text == "<"    ? 1
                  : tokens[at].text == ">"  ? -1
                  : tokens[at].text == ">>" ? -2
                                            : 0;
    }
    return tokens[open].text == "(" &&
           (angles > 0 || is_sign_in(tokens[open - 1], " decltype alignas __attribute__ "));
}

// Empty for anything else, and for a switch such as NDEBUG, which holds no value worth hiding.
std::string_view macro_with_value(const Token& token) {
    if (token.kind != TokenKind::directive) return {};
    const std::vector<Token> parts = tokenize(token.text.substr(1));
    if (parts.size() < 3 || parts[0].text != "define" ||
        (parts.size() == 3 && parts[2].text == "1"))
        return {};
    const bool is_a_setting =
        std::ranges::any_of(std::array{"_", "CATCH_", "DOCTEST_", "GTEST_", "GMOCK_"},
                            [&](const char* start) { return parts[1].text.starts_with(start); });
    return is_a_setting ? "" : parts[1].text;
}

}  // namespace

std::vector<TestBlock> test_blocks_in(std::string_view text) {
    const std::vector<Token> tokens = tokenize(text);
    std::vector<TestBlock> blocks;
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        const std::string_view word = tokens[at].text;
        const bool is_macro = tokens[at].kind == TokenKind::word &&
                              (contains(word, "TEST") || contains(word, "SCENARIO"));
        if (!is_macro || contains(word, "SUITE") || tokens[at + 1].text != "(") continue;
        const std::size_t body = past_bracket(tokens, at + 1);
        if (body == tokens.size() || tokens[body].text != "{") continue;
        const Token& last = tokens[past_bracket(tokens, body) - 1];
        blocks.push_back({word,
                          {at > 0 ? tokens[at - 1].text.end() : text.begin(), last.text.end()},
                          tokens[at].line,
                          tokens[body - 1].line});
    }
    return blocks;
}

std::vector<Declaration> declarations_in(std::string_view text) {
    const std::vector<Token> tokens = tokenize(text);
    std::vector<Declaration> found;
    std::size_t start = 0;
    std::string_view name;
    std::string_view owner;
    bool is_single = true;
    bool has_type_keyword = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::string_view sign = tokens[at].text;
        if (const std::size_t inner = name.empty() ? name_in_brackets(tokens, at) : 0; inner > 0)
            name = tokens[inner].text;
        if (name.empty() && at > start && sign.size() == 1 && contains("([{=:;", sign) &&
            !is_part_of_type(tokens, start, at)) {
            name = tokens[at - 1].text;
            const std::size_t named = at - (at > 2 && tokens[at - 2].text == "~" ? 2 : 1);
            if (named > start + 1 && tokens[named - 1].text == "::") owner = tokens[named - 2].text;
            // With no type before it, it calls a macro.
            if (named == start) is_single = false;
        }
        if (sign == "enum" || (sign == "," && !name.empty() && owner.empty())) is_single = false;
        if (const std::string_view macro = macro_with_value(tokens[at]); !macro.empty())
            found.push_back({macro, {}, sign, true});
        const bool opens_namespace = sign == "{" && tokens[start].text == "namespace";
        if (!opens_namespace && (sign == "(" || sign == "{")) at = past_bracket(tokens, at) - 1;
        // As in `struct {...} rows[] = {...};`, whose name is yet to come.
        const bool ends_a_type = sign == "{" && std::exchange(has_type_keyword, false);
        if (ends_a_type && at + 1 < tokens.size() && tokens[at + 1].text != ";") name = {};
        has_type_keyword =
            sign != "(" && sign != ";" &&
            (has_type_keyword || contains(" struct class union enum ", fmt::format(" {} ", sign)));
        const bool goes_on =
            ends_a_type ||
            (at + 1 < tokens.size() && (tokens[at + 1].text == ";" || tokens[at + 1].text == ","));
        const bool ends = sign == ";" || (sign == "{" && !goes_on);
        if (ends && is_single && !opens_namespace && tokens[start].text != "using")
            found.push_back(
                {name,
                 owner,
                 {start > 0 ? tokens[start - 1].text.end() : text.begin(), tokens[at].text.end()}});
        if (ends || sign == "}" || tokens[at].kind == TokenKind::directive) {
            start = at + 1;
            name = owner = {};
            is_single = true;
        }
    }
    return found;
}

std::size_t uses_of(std::string_view word, std::string_view text) {
    const std::vector<Token> tokens = contains(text, word) ? tokenize(text) : std::vector<Token>();
    const auto is_one_of = [&](std::size_t at, std::string_view choices) {
        return at < tokens.size() && contains(choices, fmt::format(" {} ", tokens[at].text));
    };
    std::size_t count = 0;
    std::vector<bool> is_hidden_by_local;  // For each open brace that is not a namespace's.
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].text == "{" && !is_one_of(at - 1, " namespace ") &&
            !is_one_of(at - 2, " namespace "))
            is_hidden_by_local.push_back(!is_hidden_by_local.empty() && is_hidden_by_local.back());
        if (tokens[at].text == "}" && !is_hidden_by_local.empty()) is_hidden_by_local.pop_back();
        if (tokens[at].kind == TokenKind::directive && !tokens[at].text.starts_with("#include") &&
            contains(tokens[at].text, word))
            ++count;
        if (tokens[at].text != word || is_one_of(at - 1, " . -> ")) continue;
        if (!is_hidden_by_local.empty()) {
            const bool follows_type =
                tokens[at - 1].kind == TokenKind::word
                    ? !is_one_of(at - 1, " return else case throw new delete const struct do ") &&
                          is_one_of(at + 1, " = { ( [ ; ")
                    : is_one_of(at - 1, " > >> & ") && is_one_of(at + 1, " = { ");
            if (follows_type) is_hidden_by_local.back() = true;
            if (is_hidden_by_local.back()) continue;
        }
        ++count;
    }
    return count;
}

std::size_t uses_in(const std::vector<SourceFile>& files, std::string_view word) {
    std::size_t count = 0;
    for (const SourceFile& file : files) count += uses_of(word, file.text);
    return count;
}

Words words_in(std::string_view text) {
    Words words;
    const std::vector<Token> tokens = tokenize(text);
    std::size_t inner_end = 0;  // Of the body or the brackets that we are in.
    std::size_t pointer = 0;    // The last name that was declared inside brackets.
    bool is_value = false;
    bool is_binding = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        const Token before = at > 0 ? tokens[at - 1] : Token{.text = ";"};
        const Token after = at + 1 < tokens.size() ? tokens[at + 1] : Token{.text = ";"};
        if (token.kind == TokenKind::directive) {
            for (const Token& part : tokens_with_macros(token.text)) words.used.insert(part.text);
        }
        if (at >= inner_end) {
            const bool opens_body = token.text == "{" &&
                                    (is_value || is_sign_in(before, " ) const override noexcept "));
            if (!is_value) pointer = name_in_brackets(tokens, at);
            if (opens_body || token.text == "(") inner_end = past_bracket(tokens, at);
            is_value = !is_sign_in(token, " , ; } ") && before.text != "operator" &&
                       (is_value || token.text == "=");
            is_binding = token.text == "[" ? is_sign_in(before, " auto & && ")
                                           : is_binding && token.text != "]";
        }
        if (token.kind != TokenKind::word) continue;
        if (at == pointer && at > 0) {
            words.given_a_value.push_back(token);
            continue;
        }
        // With no type before it, `TEST(` calls a macro. And in `Type {` only what is inside
        // counts.
        const bool is_call = after.text == "(" && (is_sign_in(before, " ; { } ) ") ||
                                                   before.kind == TokenKind::directive);
        const bool is_type =
            after.text == "{" && is_sign_in(before, " : :: -> public enum class struct namespace ");
        if (at < inner_end || is_value || is_call || is_type ||
            !(is_binding || is_sign_in(after, " = { ( [ ; , "))) {
            words.used.insert(token.text);
        } else if (is_binding || !is_sign_in(after, " ; , ")) {
            words.given_a_value.push_back(token);
        }
    }
    return words;
}

}  // namespace grader::cpp
