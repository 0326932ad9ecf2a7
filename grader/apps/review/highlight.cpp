#include "apps/review/highlight.hpp"

#include <utility>

#include "base/text.hpp"

namespace grader::review {
namespace {

std::string colour_of(const Token& token, const Syntax& syntax) {
    switch (token.kind) {
        case TokenKind::number:
            return "number";
        case TokenKind::quoted:
            return "string";
        case TokenKind::directive:
            return "directive";
        default:
            return syntax.is_keyword(token.text) ? "keyword" : "";
    }
}

}  // namespace

std::vector<std::vector<CodePiece>> highlight(const std::string& source, const Syntax* syntax) {
    std::vector<std::vector<CodePiece>> lines(1);
    const auto add = [&](const std::string& kind, std::string_view text) {
        bool is_first = true;
        for (const std::string& part : split(text, '\n')) {
            if (!std::exchange(is_first, false)) lines.emplace_back();
            std::vector<CodePiece>& line = lines.back();
            if (part.empty()) continue;
            if (line.empty() || line.back().kind != kind) line.push_back({kind});
            line.back().text += printable(part);
        }
    };
    // The lexer drops comments, so they are what lies between its tokens.
    const auto add_gap = [&](std::string_view gap) {
        add(syntax == nullptr || trim(gap).empty() ? "" : "comment", gap);
    };
    std::string_view rest = source;
    for (const Token& token : syntax != nullptr ? syntax->tokens(source) : std::vector<Token>()) {
        const auto start = static_cast<std::size_t>(token.text.data() - rest.data());
        add_gap(rest.substr(0, start));
        add(colour_of(token, *syntax), token.text);
        rest.remove_prefix(start + token.text.size());
    }
    add_gap(rest);
    lines.resize(split_lines(source).size());
    return lines;
}

}  // namespace grader::review
