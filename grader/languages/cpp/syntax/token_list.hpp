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

    std::size_t size() const { return tokens_.size(); }
    /// Empty for any index out of range, so `i - 1` and `i + 1` need no check.
    std::string_view operator[](std::size_t i) const { return i < size() ? tokens_[i].text : ""; }
    const Token& at(std::size_t i) const { return tokens_.at(i); }
    bool is(std::size_t i, TokenKind kind) const { return i < size() && tokens_[i].kind == kind; }
    /// `choices` are parted by single spaces.
    bool is_one_of(std::size_t i, std::string_view choices) const;

    /// The bracket that closes the one at `i`, or size().
    std::size_t closing(std::size_t i) const { return closing_.at(i); }
    /// The first token on this line or after it, or size().
    std::size_t first_from_line(int line) const;

    std::size_t offset_of(std::size_t i) const;
    Location place_of(std::size_t i) const { return place_at(offset_of(i)); }
    Location place_at(std::size_t offset) const;
    std::size_t offset_at(int line, int column) const;

private:
    const SourceFile& source_;
    std::vector<Token> tokens_;
    std::vector<std::size_t> closing_;  // By token.
    std::vector<std::size_t> line_starts_;
};

}  // namespace grader::cpp
