#include "spec/yaml/comments.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader::spec::yaml {
namespace {

constexpr std::size_t absent = std::string_view::npos;

// Bytes beyond ASCII count, since comments come in every language.
bool is_word_byte(char c) {
    return (to_lower(c) >= 'a' && to_lower(c) <= 'z') || static_cast<unsigned char>(c) >= 0x80;
}

bool has_word(std::string_view text) {
    return std::ranges::adjacent_find(text, [](char a, char b) {
               return is_word_byte(a) && is_word_byte(b);
           }) != text.end();
}

std::string_view rest_of_line(std::string_view text, std::size_t offset) {
    return text.substr(offset, text.find('\n', offset) - offset);
}

// For a comment that stands apart: two or more spaces after a value, or on a line of its own.
bool reads_as_remark(std::string_view comment) {
    const std::string_view body =
        comment.substr(std::min(comment.find_first_not_of('#'), comment.size()));
    if (body.empty()) return false;
    if (!is_space(body.front())) return has_word(body.substr(0, 2)) && !contains(body, "#");
    const bool says_something =
        std::ranges::any_of(body, [](char c) { return is_digit(c) || is_word_byte(c); });
    return has_word(body) || (says_something && !contains(body, "#"));
}

// For a comment that follows `value` after a single space. Any text may go on like that, so only a
// remark on a number is let through: `3 # the shortest` or `3 # 1 + 2`, but not `5 # 3`.
bool is_remark_on_number(std::string_view value, std::string_view comment) {
    const std::size_t body = comment.find_first_not_of('#');
    return is_digit(value.back()) && reads_as_remark(comment) && is_space(comment[body]) &&
           (has_word(comment) || comment.find_first_of("+-*/=>^") != absent);
}

// Looks at the lines after the one that holds `offset`, as long as they are indented further than
// `indent`. Those indented by `kept` or more are part of the value.
std::optional<std::size_t> find_lost_line(std::string_view text, std::size_t offset,
                                          std::size_t indent, std::size_t kept) {
    for (std::size_t end = text.find('\n', offset); end != absent; end = text.find('\n', end + 1)) {
        const std::string_view line = rest_of_line(text, end + 1);
        const std::size_t first = line.find_first_not_of(" \t");
        if (first == absent || first >= kept) continue;
        if (first <= indent || line[first] != '#') break;
        if (!reads_as_remark(trim(line))) return end + 1 + first;
        kept = absent;
    }
    return std::nullopt;
}

// The same for the comment lines just above a value that has its line to itself.
std::optional<std::size_t> find_lost_line_above(std::string_view text, std::size_t start,
                                                std::size_t indent) {
    std::optional<std::size_t> found;
    std::size_t line_start = text.find_last_not_of(' ', start - 1);
    while (line_start != absent && line_start > 0 && text[line_start] == '\n') {
        line_start = text.rfind('\n', line_start - 1);
        const std::string_view line = rest_of_line(text, line_start + 1);
        const std::size_t first = line.find_first_not_of(' ');
        if (first == absent || first <= indent || line[first] != '#') break;
        if (!reads_as_remark(trim(line))) found = line_start + 1 + first;
    }
    return found;
}

}  // namespace

std::optional<std::size_t> find_cut_in_plain(std::string_view text, std::size_t start,
                                             std::size_t end, std::size_t indent) {
    const std::size_t next = std::min(text.find_first_not_of(" \t", end), text.size());
    if (start == 0 || start == end) return std::nullopt;
    if (next < text.size() && text[next] != '#' && text[next] != '\n') return std::nullopt;
    if (const auto above = find_lost_line_above(text, start, indent)) return above;
    if (text.substr(next).starts_with('#')) {
        const std::string_view comment = trim(rest_of_line(text, next));
        const bool close = text.substr(end, next - end) == " ";
        if (!(close ? is_remark_on_number(text.substr(start, end - start), comment)
                    : reads_as_remark(comment)))
            return next;
    }
    return find_lost_line(text, end, indent, absent);
}

std::optional<std::size_t> find_cut_in_block(std::string_view text, std::size_t start,
                                             std::size_t indent) {
    // The first line sets the block's indentation, unless a digit after the mark does.
    const std::string_view header = text.substr(start, text.find_first_of(" \t\n", start) - start);
    if (const auto* digit = std::ranges::find_if(header, is_digit); digit != header.end())
        return find_lost_line(text, start, indent, indent + static_cast<std::size_t>(*digit - '0'));
    const std::size_t first = text.find_first_not_of(" \n", text.find('\n', start));
    if (first == absent) return std::nullopt;
    const std::size_t kept = first - text.rfind('\n', first) - 1;
    return kept > indent ? find_lost_line(text, start, indent, kept) : std::nullopt;
}

}  // namespace grader::spec::yaml
