#include "base/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <numeric>

namespace grader {
namespace {

struct Character {
    utf8proc_int32_t code;  // Negative for a byte that is not UTF-8.
    std::size_t size;
};

Character first_character(std::string_view text) {
    utf8proc_int32_t code = -1;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &code);
    return size > 0 ? Character{code, static_cast<std::size_t>(size)} : Character{-1, 1};
}

std::size_t width_of(Character character) {
    return character.code < 0 ? 1 : static_cast<std::size_t>(utf8proc_charwidth(character.code));
}

bool is_invisible(utf8proc_int32_t code) {
    const utf8proc_category_t category = utf8proc_category(code);
    return category == UTF8PROC_CATEGORY_CF || category == UTF8PROC_CATEGORY_CC ||
           category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP || code == 0xfffe ||
           code == 0xffff;
}

std::string escape_controls(std::string_view text, bool keep_layout) {
    std::string out;
    while (!text.empty()) {
        const auto [code, size] = first_character(text);
        if (code == '\n') {
            out += keep_layout ? "\n" : "\\n";
        } else if (code == '\t') {
            out += keep_layout ? "\t" : "\\t";
        } else if (code == '\r') {
            out += "\\r";
        } else if (code >= 0 && !is_invisible(code)) {
            out += text.substr(0, size);
        } else if (size == 1) {
            out += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
        } else {
            out += fmt::format("\\u{:04x}", code);
        }
        text.remove_prefix(size);
    }
    return out;
}

bool is_shell_safe(char c) {
    return !is_ascii(c) || is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z') ||
           contains("_-+./:,@", {&c, 1});
}

// Levenshtein distance, with a swap of neighbours as one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> cost(a.size() + 1,
                                               std::vector<std::size_t>(b.size() + 1));
    std::iota(cost[0].begin(), cost[0].end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        cost[i][0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                                   cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a.size()][b.size()];
}

}  // namespace

std::string to_lower(std::string_view text) {
    std::string out(text);
    for (char& c : out) c = to_lower(c);
    return out;
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string out;
    for (std::size_t at = text.find(from); !from.empty() && at != std::string_view::npos;
         at = text.find(from)) {
        out.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return out.append(text);
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts(1);
    for (const char c : text) {
        if (c == separator) {
            parts.emplace_back();
        } else {
            parts.back() += c;
        }
    }
    return parts;
}

std::vector<std::string> split_words(std::string_view text) {
    std::string spaced(text);
    std::ranges::replace_if(spaced, is_space, ' ');
    std::vector<std::string> words = split(spaced, ' ');
    std::erase(words, "");
    return words;
}

std::vector<std::string> split_lines(std::string_view text) {
    std::vector<std::string> lines = split(text, '\n');
    if (lines.back().empty()) lines.pop_back();
    return lines;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string out;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (i > 0) out += separator;
        out += parts[i];
    }
    return out;
}

std::string listed(std::vector<std::string> names) {
    constexpr std::size_t most = 6;
    if (names.size() > most) {
        names[most - 1] = std::to_string(names.size() - most + 1) + " more";
        names.resize(most);
    }
    if (names.size() < 2) return printable_line(join(names, ""));
    const std::string last = names.back();
    names.pop_back();
    return printable_line(join(names, ", ") + " and " + last);
}

std::string with_commas(std::uint64_t number) {
    return number < 1000 ? std::to_string(number)
                         : fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::optional<std::string> nearest(std::string_view typed,
                                   const std::vector<std::string>& candidates) {
    constexpr std::size_t longest = 200;  // The distance is quadratic.
    const std::string wanted = to_lower(typed.substr(0, longest));
    std::optional<std::string> best;
    std::size_t best_distance = std::max<std::size_t>(2, wanted.size() / 3) + 1;
    for (const std::string& candidate : candidates) {
        const std::string known = to_lower(candidate.substr(0, longest));
        std::size_t distance = edit_distance(wanted, known);
        const bool overlaps = std::min(wanted.size(), known.size()) >= 3 &&
                              (contains(known, wanted) || contains(wanted, known));
        if (overlaps) distance = std::min<std::size_t>(distance, 2);
        if (distance < best_distance && distance < std::max(wanted.size(), known.size())) {
            best = candidate;
            best_distance = distance;
        }
    }
    return best;
}

std::string printable(std::string_view text) {
    return escape_controls(text, true);
}

std::string printable_line(std::string_view text) {
    return escape_controls(text, false);
}

std::string shell_quote(std::string_view word) {
    if (printable_line(word) != word) {
        std::string out = "$'";
        for (const char c : word) {
            out += is_shell_safe(c) && is_ascii(c)
                       ? std::string(1, c)
                       : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
        }
        return out + "'";
    }
    if (!word.empty() && std::ranges::all_of(word, is_shell_safe)) return std::string(word);
    return "'" + replace_all(word, "'", R"('\'')") + "'";
}

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        const Character character = first_character(text);
        width += width_of(character);
        text.remove_prefix(character.size);
    }
    return width;
}

std::string_view prefix_within(std::string_view text, std::size_t width) {
    std::size_t size = 0;
    while (size < text.size()) {
        const Character character = first_character(text.substr(size));
        if (width_of(character) > width) break;
        width -= width_of(character);
        size += character.size;
    }
    return text.substr(0, size);
}

std::string shorten(std::string_view text, std::size_t width) {
    if (prefix_within(text, width).size() == text.size()) return std::string(text);
    return std::string(prefix_within(text, std::max<std::size_t>(width, 1) - 1)) + "…";
}

std::string pad_right(std::string_view text, std::size_t width) {
    return std::string(text) + std::string(width - std::min(width, display_width(text)), ' ');
}

std::string pad_left(std::string_view text, std::size_t width) {
    return std::string(width - std::min(width, display_width(text)), ' ') + std::string(text);
}

std::vector<std::string> wrap(std::string_view text, std::size_t width) {
    std::vector<std::string> lines;
    for (const std::string& word : split_words(text)) {
        if (!lines.empty() && display_width(lines.back()) + 1 + display_width(word) <= width) {
            lines.back() += " " + word;
        } else {
            lines.push_back(word);
        }
    }
    return lines;
}

}  // namespace grader
