#include "languages/cpp/syntax/outline.hpp"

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

Outline outline_of(std::string_view source) {
    Outline outline;
    Heading heading;
    int depth = 0;
    for (const Include& include : includes_in(source)) {
        if (include.form == Include::Form::quoted) outline.includes.emplace_back(include.name);
    }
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
            outline.defined.emplace(heading.last_word);
            heading.is_private = true;
        } else if (piece == "{") {
            if (depth == 0 && !heading.is_private && !heading.function.empty())
                outline.defined.emplace(heading.function);
            if (depth > 0 || !heading.is_namespace) ++depth;
            heading = {};
        } else if (piece == "}" || piece == ";") {
            if (piece == "}" && depth > 0) --depth;
            heading = {};
        }
    }
    return outline;
}

}  // namespace grader::cpp
