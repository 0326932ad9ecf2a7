#include "spec/yaml/source.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader::spec::yaml {

constexpr std::size_t nowhere = std::string_view::npos;

std::string_view SourceText::from(std::size_t offset) const {
    return text_.substr(std::min(offset, text_.size()));
}

std::string_view SourceText::rest_of_line(std::size_t offset) const {
    return from(offset).substr(0, from(offset).find('\n'));
}

std::size_t SourceText::line_start(std::size_t offset) const {
    return text_.substr(0, offset).rfind('\n') + 1;
}

Location SourceText::locate(std::size_t offset) {
    offset = std::min(offset, text_.size());
    if (offset < last_offset_) {
        last_.line -=
            static_cast<int>(std::ranges::count(text_.substr(offset, last_offset_ - offset), '\n'));
        last_.column = 1;
        last_offset_ = line_start(offset);
    }
    for (; last_offset_ < offset; ++last_offset_) {
        const auto byte = static_cast<unsigned char>(text_[last_offset_]);
        if ((byte & 0xc0U) != 0x80U) ++last_.column;
        if (byte != '\n') continue;
        ++last_.line;
        last_.column = 1;
    }
    return last_;
}

std::size_t SourceText::value_start(std::size_t offset) {
    if (from(offset).starts_with('&')) {
        offset = text_.find_first_not_of(" \t\n", text_.find_first_of(" \t\n,]}", offset));
        while (from(offset).starts_with('#'))
            offset = text_.find_first_not_of(" \t\n", text_.find('\n', offset));
    }
    if (from(offset).starts_with('!')) {
        throw InputError(locate(offset), "`!` starts a YAML tag, and tags are not supported",
                         "Remove the tag, or put the text in quotes.");
    }
    return std::min(offset, text_.size());
}

std::optional<std::size_t> SourceText::lost_line(std::size_t offset, std::size_t indent,
                                                 std::size_t kept) const {
    for (std::size_t end = text_.find('\n', offset); end != nowhere;
         end = text_.find('\n', end + 1)) {
        const std::string_view line = rest_of_line(end + 1);
        const std::size_t first = line.find_first_not_of(" \t");
        if (first <= indent) break;
        const auto hashes = static_cast<std::size_t>(std::ranges::count(line, '#'));
        if (hashes > kept && line[first] == '#') return end + 1 + first;
        kept -= std::min(kept, hashes);
    }
    return std::nullopt;
}

std::size_t SourceText::check_quote(std::size_t opening, std::size_t indent) {
    const char quote = text_[opening];
    bool runs_away = false;
    std::size_t at = opening + 1;
    for (; at < text_.size(); ++at) {
        if (quote == '"' ? text_[at] == '\\' : from(at).starts_with("''")) {
            ++at;
        } else if (text_[at] == quote) {
            break;
        } else if (text_[at] == '\n') {  // Text that really goes on is indented under its key.
            runs_away |= rest_of_line(at + 1).find_first_not_of(' ') <= indent;
        }
    }
    const std::string_view next = from(text_.find_first_not_of(" \t", at + 1)).substr(0, 1);
    if (at < text_.size() && !runs_away && contains("\n,:]}#", next)) return at;
    throw InputError(locate(opening), "this quote is not closed where its text ends",
                     "Add the closing quote, or write a quote inside as \\\" or ''. For text of "
                     "several lines, write | and indent the lines under it.");
}

void SourceText::explain_syntax(std::size_t last_good, std::size_t offset) {
    // The scanner reads ahead, so it may trip over a runaway quote's end before showing its start.
    char previous = ':';
    for (std::size_t at = last_good; at < std::min(offset, text_.size()); ++at) {
        const char c = text_[at];
        if ((c == '"' || c == '\'') && contains(":-,[{", {&previous, 1})) at = check_quote(at, 0);
        if (c == '#' && (at == 0 || is_space(text_[at - 1]))) {
            const std::string_view comment = rest_of_line(at);
            const bool follows_value = text_.find_first_not_of(' ', line_start(at)) < at;
            if (follows_value && comment.find_first_of("]}") < comment.find_first_of("[{")) {
                throw InputError(locate(at),
                                 "this `#` starts a comment, which hides the closing bracket",
                                 "Put the value that holds the `#` in quotes.");
            }
            at += comment.size();
        } else if (!is_space(c)) {
            previous = c;
        }
    }
    // The first comes along when a file is copied from a web page.
    std::size_t odd =
        text_.substr(0, text_.find('\n', offset)).find("\u00a0", line_start(last_good));
    const std::size_t indent_end = text_.find_first_not_of(' ', line_start(offset));
    if (from(indent_end).starts_with('\t')) odd = indent_end;
    if (odd == nowhere) return;
    throw InputError(locate(odd), "YAML allows no tab or no-break space here",
                     "Use ordinary spaces.");
}

}  // namespace grader::spec::yaml
