#include "languages/cpp/similarity/prose.hpp"

#include <algorithm>
#include <span>

#include "languages/cpp/similarity/words.hpp"

namespace grader::cpp::reading {
namespace {

/// Reads a source line by line, without its directives.
class ProseFinder {
public:
    using Line = std::span<const Token>;

    explicit ProseFinder(const std::set<std::string>& macros) : macros_(macros) {}

    /// `next` is the token after the line.
    void read(Line line, const Token& next) {
        const bool is_code = !has_words_in_a_row(line, next) && has_shape_of_code(line, next);
        if (!is_code) doubted_.push_back(line);
        for (const Token& token : line) {
            const std::string_view text = token.text;
            braces_ = std::max(0, braces_ + (text == "{" ? 1 : text == "}" ? -1 : 0));
            if (!is_code) continue;
            words_of_code_.insert(text);
            if (text == "(" || text == "[") ++brackets_;
            if (text == ")" || text == "]") brackets_ = std::max(0, brackets_ - 1);
            if (text == "{" || text == "}") brackets_ = 0;
        }
        const Token& last = line.back();
        continues_ = is_code && (brackets_ > 0 || (last.kind == TokenKind::symbol &&
                                                   !is_among(last.text, "; { } ) ] :")));
    }

    /// A statement that lacks its semicolon is doubted too, but seldom has a word of its own.
    std::set<int> lines() const {
        constexpr std::size_t longest_plain_number = 4;
        std::set<int> lines;
        for (const Line line : doubted_) {
            for (const Token& token : line) {
                if (is_name(token) && !words_of_code_.contains(token.text) &&
                    (token.kind == TokenKind::word || token.text.size() > longest_plain_number))
                    lines.insert(token.line);
            }
        }
        return lines;
    }

private:
    /// A number, or a word that is neither the language's nor a macro.
    bool is_name(const Token& token) const {
        return token.kind == TokenKind::number ||
               (token.kind == TokenKind::word && !is_keyword(token.text) &&
                !is_among(token.text, "final override") && !token.text.starts_with("__") &&
                !macros_.contains(std::string(token.text)));
    }

    // In C++, two names in a row are a type and what it declares.
    bool has_words_in_a_row(Line line, const Token& next) const {
        for (std::size_t i = 1; i < line.size(); ++i) {
            if (!is_name(line[i - 1]) || !is_name(line[i])) continue;
            const Token& after = i + 1 < line.size() ? line[i + 1] : next;
            if (line[i - 1].kind == TokenKind::number || line[i].kind == TokenKind::number ||
                !is_among(after.text, "; , ( ) [ { = : :: < >"))
                return true;
        }
        return std::ranges::count(line, "@", &Token::text) > 0;
    }

    bool has_shape_of_code(Line line, const Token& next) const {
        if (continues_) return true;
        const Token& first = line.front();
        const std::string_view last = line.back().text;
        const std::string_view second = line.size() > 1 ? line[1].text : "";
        // Labels and bit fields start so too, but their words are seldom theirs alone.
        if (is_name(first) && second == ":") return false;
        if (braces_ > 0 && is_among(last, "; { }")) return true;
        if (braces_ > 0) {
            const auto is_operator = [](const Token& token) {
                return is_among(token.text, "= += -= << >> ++ -- -> && || { ;");
            };
            const auto is_call = [](const Token& name, const Token& bracket) {
                return bracket.text == "(" && bracket.text.begin() == name.text.end();
            };
            return (first.kind == TokenKind::word && !is_name(first)) ||
                   std::ranges::adjacent_find(line, is_call) != line.end() ||
                   std::ranges::any_of(line, is_operator) || is_among(last, ", ( + ?") ||
                   (next.text == "}" && last != ")") ||
                   is_among(next.text, "{ ) , . ? : + << >> && ||");
        }
        // Outside all braces there are only declarations, and that is where people sign.
        if (first.kind != TokenKind::word && !is_among(first.text, "{ } : :: , [ ->")) return false;
        const auto has = [&](const char* text) {
            return std::ranges::count(line, text, &Token::text);
        };
        return is_among(last, "; { } =") || is_among(next.text, "{ :") || has("(") > has(")") ||
               has("{") > 0 || second == "::" ||
               (is_among(first.text,
                         "template typedef const static inline void int long bool char "
                         "double unsigned auto") &&
                second != ":");
    }

    const std::set<std::string>& macros_;
    int braces_ = 0;
    int brackets_ = 0;
    bool continues_ = false;  // The line before stopped in the middle of an expression.
    std::set<std::string_view> words_of_code_;
    std::vector<Line> doubted_;
};

}  // namespace

std::set<int> prose_lines(const std::vector<Token>& tokens, const std::set<std::string>& macros) {
    ProseFinder finder(macros);
    const Token end{TokenKind::symbol, "end", 0};
    for (auto first = tokens.begin(); first != tokens.end();) {
        const auto next = std::find_if(
            first, tokens.end(), [&](const Token& token) { return token.line != first->line; });
        finder.read({first, next}, next == tokens.end() ? end : *next);
        first = next;
    }
    return finder.lines();
}

}  // namespace grader::cpp::reading
