#include "spec/yaml/source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace grader::spec::yaml {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool is_quote(char c) {
    return c == '"' || c == '\'';
}

bool closes_bracket(std::string_view text) {
    const auto count = [&](char c) { return std::ranges::count(text, c); };
    return count(']') + count('}') > count('[') + count('{');
}

}  // namespace

std::string_view SourceText::from(std::size_t offset) const {
    return text_.substr(std::min(offset, text_.size()));
}

std::size_t SourceText::line_start(std::size_t offset) const {
    return text_.substr(0, offset).rfind('\n') + 1;
}

Location SourceText::locate(std::size_t offset) {
    offset = std::min(offset, text_.size());
    if (offset < offset_) {
        const std::string_view passed = text_.substr(offset, offset_ - offset);
        line_ -= static_cast<int>(std::ranges::count(passed, '\n'));
        column_ = 1;
        offset_ = line_start(offset);
    }
    for (; offset_ < offset; ++offset_) {
        if (text_[offset_] == '\n') {
            ++line_;
            column_ = 1;
        } else if ((static_cast<unsigned char>(text_[offset_]) & 0xc0U) != 0x80U) {
            ++column_;
        }
    }
    return {file_, line_, column_};
}

std::size_t SourceText::value_start(std::size_t offset) {
    if (from(offset).starts_with('&')) {
        offset = text_.find_first_not_of(" \t\n", text_.find_first_of(" \t\n,]}", offset));
        while (from(offset).starts_with('#')) {
            offset = text_.find_first_not_of(" \t\n", text_.find('\n', offset));
        }
    }
    if (from(offset).starts_with('!')) {
        throw InputError(locate(offset), "`!` starts a YAML tag, and tags are not supported",
                         "Remove the tag, or put the text in quotes.");
    }
    return std::min(offset, text_.size());
}

std::string_view SourceText::null_word(std::size_t offset) const {
    for (const std::string_view word : {"null", "Null", "NULL", "~"}) {
        if (from(offset).starts_with(word)) return word;
    }
    return {};
}

void SourceText::check_characters() {
    for (std::size_t at = 0; at < text_.size(); ++at) {
        if (static_cast<unsigned char>(text_[at]) >= ' ' || is_space(text_[at])) continue;
        throw InputError(
            locate(at), fmt::format("the file holds the control character {}", text_[at]),
            "Save it as plain text. In double quotes, write such a character as \\xNN.");
    }
}

std::size_t SourceText::closing_quote(std::size_t opening) const {
    const char quote = text_[opening];
    for (std::size_t at = opening + 1; at < text_.size(); ++at) {
        const bool escapes = quote == '"' ? text_[at] == '\\' : from(at).starts_with("''");
        if (escapes) {
            ++at;
        } else if (text_[at] == quote) {
            return at;
        }
    }
    return nowhere;
}

void SourceText::fail_quote(std::size_t opening) {
    throw InputError(locate(opening), "this quote is not closed",
                     fmt::format("Add the closing {}. For text of several lines, write | and "
                                 "indent the lines under it.",
                                 text_[opening]));
}

void SourceText::check_quote(std::size_t offset) {
    if (offset >= text_.size() || !is_quote(text_[offset])) return;
    const std::size_t closing = closing_quote(offset);
    if (closing == nowhere) fail_quote(offset);
    const std::string_view quoted = text_.substr(offset, closing + 1 - offset);
    if (!contains(quoted, "\n")) return;

    // Text that really goes on is indented further than the key that it belongs to.
    const std::size_t start = line_start(offset);
    const std::size_t key = text_.find_first_not_of(" -", start);
    const bool after_dash = contains(text_.substr(start, key - start), "-");
    std::size_t least_indent = key - start + 1;
    if (key == offset) least_indent = after_dash ? text_.rfind('-', key) - start + 1 : key - start;
    for (std::size_t at = quoted.find('\n'); at != nowhere; at = quoted.find('\n', at + 1)) {
        const std::size_t word = quoted.find_first_not_of(' ', at + 1);
        if (quoted[word] != '\n' && word - at - 1 < least_indent) fail_quote(offset);
    }
}

void SourceText::explain_syntax(std::size_t last_good, std::size_t offset) {
    offset = std::min(offset, text_.size());
    // The scanner reads ahead, so it may trip over a runaway quote's end before showing its start.
    char previous = ':';
    for (std::size_t at = last_good; at < offset; ++at) {
        if (is_quote(text_[at]) && contains(":-,[{", {&previous, 1})) {
            const std::size_t closing = closing_quote(at);
            if (closing == nowhere) fail_quote(at);
            const bool several_lines = contains(text_.substr(at, closing - at), "\n");
            if (several_lines && line_start(closing) == line_start(offset)) fail_quote(at);
            check_quote(at);
            if (!contains(" \t\n,:]}", from(closing + 1).substr(0, 1))) {
                throw InputError(locate(at), "this quote is not closed where its text ends",
                                 "Add the closing quote, or write a quote inside as \\\" or ''.");
            }
            at = closing;
        } else if (text_[at] == '#' && (at == 0 || is_space(text_[at - 1]))) {
            const std::size_t end = text_.find('\n', at);
            const bool after_value =
                !trim(text_.substr(line_start(at), at - line_start(at))).empty();
            if (after_value && closes_bracket(text_.substr(at, end - at))) {
                throw InputError(locate(at),
                                 "this `#` starts a comment, which hides the closing bracket",
                                 "Put the value that holds the `#` in quotes.");
            }
            at = std::min(end, offset);
            continue;
        }
        if (!is_space(text_[at])) previous = text_[at];
    }

    // What comes along when a file is copied from a web page.
    const std::string_view seen = text_.substr(0, text_.find('\n', offset));
    if (const std::size_t at = seen.find("\u00a0", line_start(last_good)); at != nowhere) {
        throw InputError(locate(at), "this is a no-break space, which YAML takes for a letter",
                         "Replace it with an ordinary space.");
    }
    if (from(line_start(offset)).starts_with("```")) {
        throw InputError(locate(line_start(offset)), "this line is a Markdown code fence",
                         "Remove the lines that start with ```.");
    }

    const std::size_t indent_end = text_.find_first_not_of(' ', line_start(offset));
    if (from(indent_end).starts_with('\t')) {
        throw InputError(locate(indent_end), "this line is indented with a tab",
                         "Indent with spaces; YAML allows no tabs there.");
    }
}

}  // namespace grader::spec::yaml
