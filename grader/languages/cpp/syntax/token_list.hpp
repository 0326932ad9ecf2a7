// A source's tokens, with their places, for looking about in.
#pragma once

#include "base/errors.hpp"
#include "languages/cpp/syntax/lexer.hpp"
#include "model/source_file.hpp"

namespace grader::cpp {

class TokenList {
public:
    /// The source must outlive it.
    explicit TokenList(const SourceFile& source);
    explicit TokenList(std::string_view text) : TokenList(text, tokenize(text)) {}
    /// `tokens` lie in `text`, as those of `tokens_with_macros` do.
    TokenList(std::string_view text, std::vector<Token> tokens);

    std::size_t size() const { return tokens_.size(); }
    /// Empty for any index out of range, so `i - 1` and `i + 1` need no check.
    std::string_view operator[](std::size_t i) const { return i < size() ? tokens_[i].text : ""; }
    const Token& at(std::size_t i) const { return tokens_.at(i); }
    bool is(std::size_t i, TokenKind kind) const { return i < size() && tokens_[i].kind == kind; }
    bool is_one_of(std::size_t i, std::string_view choices) const {
        return is_among((*this)[i], choices);
    }
    /// Whether the head of a named class's definition starts at `i`, with one of these words.
    bool starts_class_head(std::size_t i, std::string_view keys = "class struct") const {
        return is_one_of(i, keys) && is_one_of(i + 2, "{ : final");
    }

    /// The bracket that closes the one at `i`, or size().
    std::size_t closing(std::size_t i) const { return i < size() ? closing_[i] : size(); }
    /// The first token on this line or after it, or size().
    std::size_t first_from_line(int line) const;

    std::size_t offset_of(std::size_t i) const;
    Location place_of(std::size_t i) const { return place_at(offset_of(i)); }
    Location place_at(std::size_t offset) const;
    std::size_t offset_at(int line, int column) const;

private:
    std::string_view file_name_;
    std::string_view text_;
    std::vector<Token> tokens_;
    std::vector<std::size_t> closing_;  // By token.
    std::vector<std::size_t> line_starts_;
};

}  // namespace grader::cpp
