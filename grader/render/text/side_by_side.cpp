#include "render/text/side_by_side.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "render/marked_line.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::render {
namespace {

constexpr std::size_t most_rows = 8;
constexpr std::size_t rows_before_mark = 2;
constexpr std::string_view space_sign = "·";

// Characters that print as a blank, and that `printable` lets through.
constexpr std::array<std::pair<std::string_view, std::string_view>, 10> blank_escapes{{
    {"\t", "\\t"},
    {"\u00a0", "\\u00a0"},
    {"\u2002", "\\u2002"},
    {"\u2003", "\\u2003"},
    {"\u2007", "\\u2007"},
    {"\u2009", "\\u2009"},
    {"\u200a", "\\u200a"},
    {"\u202f", "\\u202f"},
    {"\u3000", "\\u3000"},
    {"\u3164", "\\u3164"},
}};

std::string escape_blanks(std::string text) {
    for (const auto& [blank, escape] : blank_escapes) text = replace_all(text, blank, escape);
    return text;
}

// The spaces that end the line get a sign, and so does one at the mark.
MarkedLine with_visible_blanks(const std::string& line, std::optional<std::size_t> mark) {
    const std::size_t trailing = line.find_last_not_of(' ') + 1;
    MarkedLine shown;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const bool signed_space = line[i] == ' ' && (i >= trailing || i == mark);
        (i < mark ? shown.before : shown.rest) +=
            signed_space ? space_sign : std::string_view(&line[i], 1);
    }
    return {escape_blanks(shown.before), escape_blanks(shown.rest)};
}

// Moves the marks on to where the texts part, since a comparer marks only where the token or the
// line begins. Without marks to start from, spacing is passed over unless it is all that differs.
void mark_difference(Excerpt& a, Excerpt& b) {
    const bool is_marked = a.mark && b.mark;
    const bool skips_spacing = !is_marked && split_words(a.text) != split_words(b.text);
    std::size_t i = is_marked ? character_start(a.text, *a.mark) : 0;
    std::size_t j = is_marked ? character_start(b.text, *b.mark) : 0;
    while (i < a.text.size() && j < b.text.size()) {
        if (skips_spacing && is_space(a.text[i]) && is_space(b.text[j])) {
            while (is_space(a.text[i + 1])) ++i;
            while (is_space(b.text[j + 1])) ++j;
        } else if (a.text[i] != b.text[j] || (is_marked && a.text[i] == '\n')) {
            break;
        }
        ++i;
        ++j;
    }
    a.mark = character_start(a.text, i);
    b.mark = character_start(b.text, j);
}

bool fits_whole(const Excerpt& excerpt, std::size_t width) {
    const std::vector<std::string> lines = split_lines(excerpt.text);
    const std::size_t gutter = lines.size() > 1 ? 4 : 0;
    return lines.size() <= most_rows && std::ranges::all_of(lines, [&](const std::string& line) {
               return gutter + display_width(with_visible_blanks(line, {}).text()) <= width;
           });
}

struct AnswerColumn {
    std::vector<std::string> rows;
    std::size_t caret_row = 0;  // 0 if nothing is marked.
    bool has_space_sign = false;
};

// `gutter` is the width of the line numbers, or 0 for none.
AnswerColumn column_of(const Excerpt& excerpt, std::size_t width, std::size_t gutter) {
    if (excerpt.text.empty() && !excerpt.cut_before) return {.rows = {say("label.nothing")}};
    const std::string before = excerpt.text.substr(0, excerpt.mark.value_or(0));
    const auto marked = static_cast<std::size_t>(std::ranges::count(before, '\n'));
    const std::size_t offset = before.size() - (before.rfind('\n') + 1);
    const std::vector<std::string> lines = split_lines(excerpt.text);
    const std::size_t first = lines.size() <= most_rows && !excerpt.cut_before
                                  ? 0
                                  : marked - std::min(marked, rows_before_mark);
    const std::size_t end = std::min(lines.size(), first + most_rows);
    const std::string margin(gutter == 0 ? 0 : gutter + 3, ' ');

    AnswerColumn column;
    for (std::size_t i = first; i < end; ++i) {
        const bool has_mark = excerpt.mark && i == marked;
        MarkedLine line =
            with_visible_blanks(lines[i], has_mark ? std::optional(offset) : std::nullopt);
        if (i == 0 && excerpt.cut_before) line.before.insert(0, "…");
        if (i + 1 == lines.size() && excerpt.cut_after && !excerpt.text.ends_with('\n'))
            line.rest += "…";
        line = cut_around_mark(line, width - margin.size());
        column.has_space_sign |=
            contains(line.text(), space_sign) && !contains(lines[i], space_sign);
        const std::string number =
            gutter == 0 ? "" : fmt::format("{:>{}} | ", excerpt.first_line + i, gutter);
        column.rows.push_back(number + line.text());
        if (!has_mark) continue;
        column.caret_row = column.rows.size();
        column.rows.push_back(margin + line.caret());
    }
    if (end < lines.size() || (excerpt.cut_after && excerpt.text.ends_with('\n'))) {
        column.rows.push_back(margin + "…");
    } else if (excerpt.mark && marked == lines.size()) {
        column.rows.push_back(margin + say("label.no_more_lines"));
        column.caret_row = column.rows.size();
        column.rows.push_back(margin + "^");
    }
    return column;
}

std::size_t gutter_for(const Excerpt& a, const Excerpt& b) {
    const std::size_t last = std::max(a.first_line + split_lines(a.text).size(),
                                      b.first_line + split_lines(b.text).size()) -
                             1;
    return last <= 1 ? 0 : std::to_string(last).size();
}

void line_up_carets(AnswerColumn& a, AnswerColumn& b) {
    if (a.caret_row == 0 || b.caret_row == 0) return;
    const std::size_t row = std::max(a.caret_row, b.caret_row);
    for (AnswerColumn* column : {&a, &b}) {
        column->rows.insert(column->rows.begin(), row - column->caret_row, "");
        column->caret_row = row;
    }
}

std::string painted_row(const AnswerColumn& column, std::size_t row, std::size_t width, Tone tone,
                        const TextStyle& style) {
    const std::string text = pad_right(row < column.rows.size() ? column.rows[row] : "", width);
    return style.paint(row > 0 && row == column.caret_row ? tone : Tone::plain, text);
}

// For the differences that no sign in the columns can show.
std::string unseen_difference(const Excerpt& expected, const Excerpt& actual) {
    if (!expected.mark || !actual.mark) return {};
    const std::string wanted = expected.text.substr(*expected.mark);
    const std::string given = actual.text.substr(*actual.mark);
    if ((wanted.empty() && expected.cut_after) || (given.empty() && actual.cut_after))
        return say("difference.further_along");
    if (wanted.starts_with('\n') && given.empty() && !actual.text.empty())
        return say("difference.no_newline");
    if (given.starts_with('\n') && wanted.empty() && !expected.text.empty())
        return say("difference.extra_newline");
    if (expected.text != actual.text && to_nfc(expected.text) == to_nfc(actual.text))
        return say("difference.composition");
    return {};
}

}  // namespace

std::string side_by_side(Excerpt expected, Excerpt actual, Verdict verdict,
                         const TextStyle& style) {
    constexpr std::size_t indent = 4;
    constexpr std::size_t gap = 4;
    constexpr std::size_t narrowest = 16;
    if (expected.text.empty() && actual.text.empty()) return {};
    const std::size_t width = (style.width - indent - gap) / 2;
    if ((expected.mark && actual.mark) ||
        (verdict == Verdict::wa && !(fits_whole(expected, width) && fits_whole(actual, width))))
        mark_difference(expected, actual);

    const std::size_t gutter = gutter_for(expected, actual);
    AnswerColumn left = column_of(expected, width, gutter);
    AnswerColumn right = column_of(actual, width, gutter);
    line_up_carets(left, right);
    std::size_t left_width = narrowest;
    for (const std::string& row : left.rows) left_width = std::max(left_width, display_width(row));
    left_width += gap;

    std::string out = "  " +
                      style.paint(Tone::faint, pad_right(say("label.expected"), left_width) +
                                                   say("label.actual")) +
                      "\n";
    for (std::size_t row = 0; row < std::max(left.rows.size(), right.rows.size()); ++row) {
        std::string line = std::string(indent, ' ') +
                           painted_row(left, row, left_width, Tone::good, style) +
                           painted_row(right, row, 0, Tone::bad, style);
        line.erase(line.find_last_not_of(' ') + 1);
        out += line + "\n";
    }
    if (left.has_space_sign || right.has_space_sign)
        out += "  " + say("difference.space_sign", {{"sign", space_sign}}) + "\n";
    return out + paragraph(unseen_difference(expected, actual), "  ", style);
}

}  // namespace grader::render
