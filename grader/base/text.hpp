// Small string helpers, and making other people's text safe to show.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

constexpr bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}
constexpr bool is_ascii(char c) {
    return static_cast<unsigned char>(c) < 0x80;
}
constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
constexpr char to_lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c;
}

std::string to_lower(std::string_view text);
std::string_view trim(std::string_view text);
bool contains(std::string_view text, std::string_view part);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::vector<std::string> split(std::string_view text, char separator);
std::vector<std::string> split_words(std::string_view text);
/// Like split at LF, but a final newline starts no further line.
std::vector<std::string> split_lines(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// "a, b, c and 4 more", fit to show.
std::string listed(std::vector<std::string> names);

/// "77,198".
std::string with_commas(std::uint64_t number);

/// "1 case", "2 cases".
std::string counted(std::size_t count, std::string_view noun);

/// The candidate that `typed` is most likely a typo of, if any is close.
std::optional<std::string> nearest(std::string_view typed,
                                   const std::vector<std::string>& candidates);

/// Valid UTF-8 that cannot steer a terminal: controls, invisible characters and stray bytes
/// become escapes such as \x1b. Newlines and tabs stay.
std::string printable(std::string_view text);
/// The same, with newlines and tabs escaped too.
std::string printable_line(std::string_view text);

/// `word` as one argument of a shell command that is fit to show and to paste.
std::string shell_quote(std::string_view word);

/// Terminal columns; Korean takes two a syllable.
std::size_t display_width(std::string_view text);
/// The longest start of `text` that fits in `width` columns.
std::string_view prefix_within(std::string_view text, std::size_t width);
/// Cut to `width` columns, with an ellipsis if anything was lost.
std::string shorten(std::string_view text, std::size_t width);
std::string pad_right(std::string_view text, std::size_t width);
std::string pad_left(std::string_view text, std::size_t width);
/// Breaks one paragraph at spaces into lines of at most `width` columns.
std::vector<std::string> wrap(std::string_view text, std::size_t width);

}  // namespace grader
