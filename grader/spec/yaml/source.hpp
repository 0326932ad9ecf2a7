// What yaml-cpp loses or lets through, recovered by looking at the text itself.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/errors.hpp"

namespace grader::spec::yaml {

/// Positions are byte offsets, and an `indent` is that of a value's key or dash. The checks throw
/// InputError.
class SourceText {
public:
    SourceText(std::string_view text, std::string file)
        : text_(text), last_{std::move(file), 1, 1} {}

    std::string_view from(std::size_t offset) const;
    std::string_view rest_of_line(std::size_t offset) const;
    /// Columns count characters. Cheap when asked in roughly ascending order.
    Location locate(std::size_t offset);
    /// Where the value at `offset` begins, past an anchor. Refuses a tag.
    std::size_t value_start(std::size_t offset);
    /// The first line that YAML dropped as a comment, among those indented under the one at
    /// `offset`. The first `kept` of the `#`s there are part of a value.
    std::optional<std::size_t> lost_line(std::size_t offset, std::size_t indent,
                                         std::size_t kept) const;

    /// Refuses a quote that is never closed, or only by the quote of a later value. Returns its
    /// end.
    std::size_t check_quote(std::size_t opening, std::size_t indent);
    /// Throws if a slip that is hard to see caused the syntax error at `offset`. All was well up to
    /// `last_good`.
    void explain_syntax(std::size_t last_good, std::size_t offset);

private:
    std::size_t line_start(std::size_t offset) const;

    std::string_view text_;
    Location last_;  // The last place that was located.
    std::size_t last_offset_ = 0;
};

}  // namespace grader::spec::yaml
