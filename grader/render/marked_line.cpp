#include "render/marked_line.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader::render {

std::string MarkedLine::caret() const {
    return std::string(display_width(before), ' ') + "^";
}

MarkedLine cut_around_mark(MarkedLine line, std::size_t width) {
    const std::size_t used = display_width(line.before);
    const std::size_t room =
        width - std::clamp<std::size_t>(display_width(line.rest), 1, width / 2);
    if (used > room) {
        // One column for the ellipsis, and one since the cut may fall in a wide character.
        line.before = "…" + line.before.substr(prefix_within(line.before, used - room + 2).size());
    }
    line.rest = shorten(line.rest, width - display_width(line.before));
    return line;
}

std::size_t character_start(const std::string& text, std::size_t offset) {
    offset = std::min(offset, text.size());
    while (offset > 0 && (static_cast<unsigned char>(text[offset]) & 0xc0U) == 0x80U) --offset;
    return offset;
}

}  // namespace grader::render
