// A line with a place to point at, cut to fit without losing that place.
#pragma once

#include <cstddef>
#include <string>

namespace grader::render {

/// Both parts are printable and hold no tab. The place is where `rest` begins.
struct MarkedLine {
    std::string before;
    std::string rest;

    std::string text() const { return before + rest; }
    /// Spaces up to the place, then "^".
    std::string caret() const;
};

/// At most `width` columns around the place, with an ellipsis at each end that was cut.
MarkedLine cut_around_mark(MarkedLine line, std::size_t width);

/// `offset`, or the start of the UTF-8 character that it is in. At most the size of `text`.
std::size_t character_start(const std::string& text, std::size_t offset);

}  // namespace grader::render
