#include "apps/review/highlight.hpp"

#include <utility>

#include "base/text.hpp"
#include "languages/cpp/syntax/lexer.hpp"

namespace grader::review {
namespace {

std::string colour_of(const cpp::Token& token) {
    switch (token.kind) {
        case cpp::TokenKind::number:
            return "number";
        case cpp::TokenKind::quoted:
            return "string";
        case cpp::TokenKind::directive:
            return "directive";
        default:
            return cpp::is_keyword(token.text) ? "keyword" : "";
    }
}

}  // namespace

std::vector<std::vector<CodePiece>> highlight(const std::string& source) {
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
        add(trim(gap).empty() ? "" : "comment", gap);
    };
    std::string_view rest = source;
    for (const cpp::Token& token : cpp::tokenize(source)) {
        const auto start = static_cast<std::size_t>(token.text.data() - rest.data());
        add_gap(rest.substr(0, start));
        add(colour_of(token), token.text);
        rest.remove_prefix(start + token.text.size());
    }
    add_gap(rest);
    lines.resize(split_lines(source).size());
    return lines;
}

}  // namespace grader::review
