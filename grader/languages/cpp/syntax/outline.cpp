#include "languages/cpp/syntax/outline.hpp"

#include "base/text.hpp"
#include "languages/cpp/syntax/lexer.hpp"

namespace grader::cpp {
namespace {

// What has been read of one declaration outside any function or class.
struct Heading {
    std::string_view last_word;
    std::string_view function;
    bool is_private = false;
    bool is_namespace = false;
};

}  // namespace

std::set<std::string> names_in_directives(std::string_view source) {
    std::set<std::string> names;
    for (const Token& token : tokenize(source)) {
        if (token.kind != TokenKind::directive) continue;
        std::string line = to_lower(replace_all(token.text, "\\\n", ""));
        for (char& c : line) c = contains("\"<>()/\\", {&c, 1}) ? '\n' : c;
        for (const std::string& piece : split_lines(line)) names.emplace(trim(piece));
        for (const std::string& word : split_words(line)) names.insert(word);
    }
    return names;
}

std::set<std::string> names_defined_in(std::string_view source) {
    std::set<std::string> defined;
    Heading heading;
    int depth = 0;
    for (const Token& token : tokenize(source)) {
        const std::string_view piece = token.text;
        if (token.kind == TokenKind::word) {
            heading.last_word = piece;
            heading.is_namespace |= piece == "namespace";
            heading.is_private |= heading.function.empty() &&
                                  (piece == "static" || piece == "using" || piece == "constexpr");
        } else if (piece == "(" && heading.function.empty()) {
            heading.function = heading.last_word;
        } else if (piece == "=" && depth == 0 && heading.function.empty() && !heading.is_private) {
            defined.emplace(heading.last_word);
            heading.is_private = true;
        } else if (piece == "{") {
            if (depth == 0 && !heading.is_private && !heading.function.empty())
                defined.emplace(heading.function);
            if (depth > 0 || !heading.is_namespace) ++depth;
            heading = {};
        } else if (piece == "}" || piece == ";") {
            if (piece == "}" && depth > 0) --depth;
            heading = {};
        }
    }
    return defined;
}

}  // namespace grader::cpp
