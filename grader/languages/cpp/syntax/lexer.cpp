#include "languages/cpp/syntax/lexer.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "base/text.hpp"

namespace grader::cpp {
namespace {

// Each of these gives the length of the thing that `rest` starts with.

std::size_t through(std::string_view rest, std::string_view end, std::size_t from) {
    const std::size_t at = rest.find(end, from);
    return at == std::string_view::npos ? rest.size() : at + end.size();
}

// g++ also joins lines when blanks follow the backslash.
bool continues_after(std::string_view line) {
    return line.substr(0, line.find_last_not_of(" \t") + 1).ends_with('\\');
}

std::size_t comment_length(std::string_view rest) {
    if (!rest.starts_with('/')) return 0;
    if (rest.starts_with("/*")) return through(rest, "*/", 2);
    if (!rest.starts_with("//")) return 0;
    std::size_t end = rest.find('\n');
    while (end != std::string_view::npos && continues_after(rest.substr(0, end))) {
        end = rest.find('\n', end + 1);
    }
    return std::min(end, rest.size());
}

std::size_t quoted_length(std::string_view rest) {
    std::size_t at = 1;
    while (at < rest.size() && rest[at] != rest[0] && rest[at] != '\n')
        at += rest[at] == '\\' ? 2U : 1U;
    return std::min(rest.size(), at < rest.size() && rest[at] == rest[0] ? at + 1 : at);
}

std::size_t directive_length(std::string_view rest) {
    std::size_t at = 0;
    while (at < rest.size() && (rest[at] != '\n' || continues_after(rest.substr(0, at)))) {
        const std::string_view tail = rest.substr(at);
        at += tail[0] == '"' ? quoted_length(tail) : std::max<std::size_t>(comment_length(tail), 1);
    }
    return at;
}

bool is_word_character(char c) {
    return c == '_' || is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z') ||
           static_cast<unsigned char>(c) >= 0x80;
}

std::size_t number_length(std::string_view rest) {
    std::size_t at = 1;
    while (at < rest.size() &&
           (is_word_character(rest[at]) || rest[at] == '.' || rest[at] == '\'' ||
            ((rest[at] == '+' || rest[at] == '-') && to_lower(rest[at - 1]) == 'e'))) {
        ++at;
    }
    return at;
}

std::size_t symbol_length(std::string_view rest) {
    static constexpr auto symbols = std::to_array<std::string_view>(
        {"<=>", "<<=", ">>=", "::", "->", "++", "--", "<<", ">>", "<=", ">=", "==",
         "!=",  "&&",  "||",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="});
    for (const std::string_view symbol : symbols) {
        if (rest[0] == symbol[0] && rest.starts_with(symbol)) return symbol.size();
    }
    return 1;
}

std::pair<TokenKind, std::size_t> classify(std::string_view rest) {
    if (rest[0] == '#') return {TokenKind::directive, directive_length(rest)};
    if (rest[0] == '"' || rest[0] == '\'') return {TokenKind::quoted, quoted_length(rest)};
    static constexpr auto raw_starts =
        std::to_array<std::string_view>({"R\"", "LR\"", "uR\"", "UR\"", "u8R\""});
    for (const std::string_view start : raw_starts) {
        if (rest[0] != start[0] || !rest.starts_with(start)) continue;
        constexpr std::size_t longest_opening = 17;  // A delimiter of 16, and (.
        const std::size_t open =
            through(rest.substr(0, start.size() + longest_opening), "(", start.size());
        const std::string delimiter(rest.substr(start.size(), open - start.size() - 1));
        return {TokenKind::quoted, through(rest, ")" + delimiter + "\"", open)};
    }
    if (is_digit(rest[0])) return {TokenKind::number, number_length(rest)};
    const auto word = std::ranges::find_if_not(rest, is_word_character) - rest.begin();
    if (word > 0) return {TokenKind::word, word};
    return {TokenKind::symbol, symbol_length(rest)};
}

// Inside a directive, a # starts no other.
std::vector<Token> split_tokens(std::string_view source, bool has_directives) {
    std::vector<Token> tokens;
    int line = 1;
    while (!source.empty()) {
        std::size_t length = is_space(source[0]) ? 1 : comment_length(source);
        if (length == 0) {
            const auto [kind, size] = source[0] == '#' && !has_directives
                                          ? std::pair(TokenKind::symbol, std::size_t{1})
                                          : classify(source);
            length = size;
            tokens.push_back({kind, source.substr(0, length), line});
        }
        line += static_cast<int>(std::ranges::count(source.substr(0, length), '\n'));
        source.remove_prefix(length);
    }
    return tokens;
}

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
    return split_tokens(source, true);
}

std::vector<Token> tokens_with_macros(std::string_view source) {
    std::vector<Token> tokens;
    for (const Token& token : tokenize(source)) {
        if (token.kind != TokenKind::directive) {
            tokens.push_back(token);
        } else if (!include_at(token)) {
            for (const Token& part : split_tokens(token.text.substr(1), false))
                tokens.push_back({part.kind, part.text, token.line});
        }
    }
    return tokens;
}

bool is_among(std::string_view word, std::string_view choices) {
    for (std::size_t at = choices.find(word); !word.empty() && at != std::string_view::npos;
         at = choices.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || choices[at - 1] == ' ') && (end == choices.size() || choices[end] == ' '))
            return true;
    }
    return false;
}

std::string with_insertions(std::string_view source,
                            const std::map<std::size_t, std::string>& added) {
    std::string text;
    std::size_t copied = 0;
    for (const auto& [offset, insertion] : added) {
        text.append(source.substr(copied, offset - copied)).append(insertion);
        copied = offset;
    }
    return text.append(source.substr(copied));
}

std::string with_word_lengthened(std::string_view source, std::string_view word,
                                 const std::string& suffix) {
    const std::vector<Token> tokens = tokens_with_macros(source);
    std::map<std::size_t, std::string> added;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view previous = i > 1 ? tokens[i - 1].text : "";
        const bool is_anothers = previous == "." || previous == "->" ||
                                 (previous == "::" && tokens[i - 2].text == "std");
        if (tokens[i].text == word && !is_anothers)
            added[static_cast<std::size_t>(tokens[i].text.end() - source.begin())] = suffix;
    }
    return with_insertions(source, added);
}

bool is_keyword(std::string_view word) {
    static const std::vector<std::string> keywords = split_words(R"(
        alignas alignof and asm auto bool break case catch char class co_await co_return co_yield concept
        const const_cast consteval constexpr constinit continue decltype default delete do double
        dynamic_cast else enum explicit extern false float for friend goto if inline int long mutable
        namespace new noexcept not nullptr operator or private protected public register reinterpret_cast
        requires return short signed sizeof static static_assert static_cast struct switch template this
        thread_local throw true try typedef typeid typename union unsigned using virtual void volatile
        wchar_t while xor)");
    return std::ranges::count(keywords, word) > 0;
}

int condition_step(const Token& token) {
    if (token.kind != TokenKind::directive) return 0;
    const std::string_view directive = trim(token.text.substr(1));
    return directive.starts_with("if") ? 1 : directive.starts_with("endif") ? -1 : 0;
}

bool defines_function(std::string_view source, std::string_view name) {
    int braces = 0;
    int conditions = 0;
    bool in_heading = false;
    std::string_view previous;
    for (const Token& token : tokenize(source)) {
        conditions += condition_step(token);
        if (token.text == "(" && previous == name && braces == 0 && conditions == 0)
            in_heading = true;
        if (token.text == ";") in_heading = false;
        if (token.text == "{" && in_heading) return true;
        braces += static_cast<int>(token.text == "{") - static_cast<int>(token.text == "}");
        previous = token.text;
    }
    return false;
}

bool defines_class(std::string_view source, std::string_view name) {
    const std::vector<Token> tokens = tokenize(source);
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
        if ((tokens[i].text == "class" || tokens[i].text == "struct") &&
            tokens[i + 1].text == name && tokens[i + 2].text != ";")
            return true;
    }
    return false;
}

std::optional<Include> include_at(const Token& token) {
    if (token.kind != TokenKind::directive) return std::nullopt;
    const std::vector<Token> parts = tokenize(token.text.substr(1));
    if (parts.size() < 2 || !is_among(parts[0].text, "include include_next import"))
        return std::nullopt;
    const std::string_view operand(parts[1].text.begin(), token.text.end());
    const auto up_to = [&](char end) { return operand.substr(1, operand.find(end, 1) - 1); };
    return operand[0] == '"'   ? Include{Include::Form::quoted, up_to('"')}
           : operand[0] == '<' ? Include{Include::Form::angled, up_to('>')}
                               : Include{Include::Form::macro, {}};
}

std::vector<Include> includes_in(std::string_view source) {
    std::vector<Include> includes;
    for (const Token& token : tokenize(source)) {
        if (const std::optional<Include> include = include_at(token)) includes.push_back(*include);
    }
    return includes;
}

std::vector<std::string> words_of(const Token& directive) {
    if (directive.kind != TokenKind::directive) return {};
    std::vector<std::string> words;
    const std::string joined = replace_all(directive.text.substr(1), "\\\n", "");
    for (const Token& part : tokenize(joined)) words.emplace_back(part.text);
    return words;
}

void blank_out(std::string& source, std::string_view part) {
    const auto start = source.begin() + (part.data() - source.data());
    std::replace_if(
        start, start + std::ssize(part), [](char c) { return c != '\n'; }, ' ');
}

std::string without_comments(const std::string& text) {
    std::string code = text;
    blank_out(code, code);
    for (const Token& token : tokenize(text))
        code.replace(static_cast<std::size_t>(token.text.data() - text.data()), token.text.size(),
                     token.text);
    return code;
}

bool mentions(std::string_view source, std::string_view word) {
    return contains(source, word) && std::ranges::count(tokenize(source), word, &Token::text) > 0;
}

}  // namespace grader::cpp
