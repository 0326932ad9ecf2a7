#include "languages/cpp/syntax/token_list.hpp"

#include <algorithm>

namespace grader::cpp {

TokenList::TokenList(const SourceFile& source) : TokenList(source.text) {
    file_name_ = source.name;
}

TokenList::TokenList(std::string_view text, std::vector<Token> tokens)
    : text_(text),
      tokens_(std::move(tokens)),
      closing_(tokens_.size(), tokens_.size()),
      line_starts_{0} {
    pair_brackets(tokens_, 0, [&](std::size_t open, std::size_t close) {
        closing_[open] = close;
        return true;
    });
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\n') line_starts_.push_back(at + 1);
    }
}

std::size_t TokenList::first_from_line(int line) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(tokens_, line, {}, &Token::line) -
                                    tokens_.begin());
}

std::size_t TokenList::offset_of(std::size_t i) const {
    return static_cast<std::size_t>(tokens_.at(i).text.data() - text_.data());
}

Location TokenList::place_at(std::size_t offset) const {
    const auto next_line = std::ranges::upper_bound(line_starts_, offset);
    return {std::string(file_name_), static_cast<int>(next_line - line_starts_.begin()),
            static_cast<int>(offset - *std::prev(next_line)) + 1};
}

std::size_t TokenList::offset_at(int line, int column) const {
    if (line < 1 || line > std::ssize(line_starts_)) return text_.size();
    return std::min(text_.size(), line_starts_[static_cast<std::size_t>(line - 1)] +
                                      static_cast<std::size_t>(std::max(column, 1) - 1));
}

}  // namespace grader::cpp
