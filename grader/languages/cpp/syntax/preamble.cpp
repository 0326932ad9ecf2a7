#include "languages/cpp/syntax/preamble.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader::cpp {
namespace {

// A guard's name could be a library's switch, as NDEBUG is, unless it ends like a file's name.
bool is_guard(const std::vector<std::string>& first, const std::vector<std::string>& second) {
    return first.size() == 2 && first[0] == "ifndef" && contains(first[1], "_H") &&
           first[1][0] != '_' && second == std::vector<std::string>{"define", first[1]};
}

// What students write above their includes to quieten Visual Studio. No header here reads it.
bool is_for_visual_studio(const Token& line) {
    const std::string words = join(words_of(line), " ") + " ";
    return words.starts_with("define _CRT_SECURE_NO_WARNINGS ") ||
           words.starts_with("pragma warning ");
}

}  // namespace

Preamble preamble_of(std::string_view source, bool is_header) {
    Preamble preamble;
    std::vector<Token> lines = tokenize(source);
    const auto is_code = [](const Token& token) { return token.kind != TokenKind::directive; };
    lines.erase(std::ranges::find_if(lines, is_code), lines.end());
    std::erase_if(lines, is_for_visual_studio);
    if (is_header) {
        std::erase_if(lines,
                      [](const Token& line) { return join(words_of(line), " ") == "pragma once"; });
        preamble.is_guarded = lines.size() >= 2 && is_guard(words_of(lines[0]), words_of(lines[1]));
        if (preamble.is_guarded) lines.erase(lines.begin(), lines.begin() + 2);
    }
    for (const Token& line : lines) {
        const std::optional<Include> include = include_at(line);
        if (!include) break;
        preamble.includes.emplace_back(*include, line.text);
    }
    return preamble;
}

}  // namespace grader::cpp
