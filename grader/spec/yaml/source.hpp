// What yaml-cpp loses or lets through, recovered by looking at the text itself.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/errors.hpp"

namespace grader::spec::yaml {

/// Positions are byte offsets. The checks throw InputError.
class SourceText {
public:
    SourceText(std::string_view text, std::string file) : text_(text), file_(std::move(file)) {}

    std::string_view from(std::size_t offset) const;

    /// Columns count characters. Cheap when asked in roughly ascending order.
    Location locate(std::size_t offset);

    /// Where the value at `offset` begins, past an anchor. Refuses a tag.
    std::size_t value_start(std::size_t offset);

    /// The spelling of null (`null`, `~`, ...) at `offset`; empty if there is none.
    std::string_view null_word(std::size_t offset) const;

    void check_characters();

    /// Refuses a quote at `offset` that is never closed, or only by the quote of a later key.
    void check_quote(std::size_t offset);

    /// Throws if a known slip caused the syntax error at `offset`. All was well up to
    /// `last_good`.
    void explain_syntax(std::size_t last_good, std::size_t offset);

private:
    std::size_t line_start(std::size_t offset) const;
    std::size_t closing_quote(std::size_t opening) const;
    [[noreturn]] void fail_quote(std::size_t opening);

    std::string_view text_;
    std::string file_;
    // The last place that was located.
    std::size_t offset_ = 0;
    int line_ = 1;
    int column_ = 1;
};

}  // namespace grader::spec::yaml
