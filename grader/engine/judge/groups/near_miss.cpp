#include "engine/judge/groups/near_miss.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader::judge {
namespace {

constexpr Bytes largest_examined = mib(1);

bool has_words(std::string_view text) {
    return std::ranges::any_of(
        text, [](char c) { return !is_digit(c) && !is_space(c) && c != '-' && c != '.'; });
}

std::string single_spaced(std::string_view text) {
    return join(split_words(text), " ");
}

std::vector<std::string> without_negative_zeros(std::string_view text) {
    std::vector<std::string> words = split_words(text);
    for (std::string& word : words) {
        if (word.starts_with("-0") && word.find_first_not_of("0.", 1) == std::string::npos)
            word.erase(0, 1);
    }
    return words;
}

// In a list of numbers, one too many is a wrong answer and no stray print. So the extra text
// must have words in it, or be whole lines beside an answer of one line.
std::optional<std::string> describe_near_miss(std::string_view expected_text,
                                              std::string_view actual_text) {
    const std::string expected = single_spaced(expected_text);
    const std::string actual = single_spaced(actual_text);
    if (actual.empty() && !expected.empty()) return "The program printed nothing.";
    if (actual == expected)
        return "The output differs only in spaces or line breaks, which count here.";
    if (to_lower(actual) == to_lower(expected)) return "The output differs only in letter case.";
    if (without_negative_zeros(actual) == without_negative_zeros(expected))
        return "The output differs only in the minus sign of a zero. A tiny negative number is "
               "printed as -0.00, so make it 0 first.";
    if (expected.empty() || actual.size() <= expected.size()) return std::nullopt;

    const std::size_t extra = actual.size() - expected.size();
    const bool own_line = single_spaced(split_lines(trim(actual_text)).back()) == expected;
    if (actual.ends_with(expected) && contains(" :=>?", actual.substr(extra - 1, 1)) &&
        (own_line || has_words(actual.substr(0, extra)))) {
        return "The right answer is there, but other text comes before it. Remove prompts, and "
               "send debug lines to stderr.";
    }
    if (actual.starts_with(expected + " ") && has_words(actual.substr(expected.size()))) {
        return "The right answer is there, but other text follows it. Print the answer alone.";
    }
    return std::nullopt;
}

}  // namespace

std::string describe_mismatch(const Exercise& exercise, const Descriptor& expected,
                              const Descriptor& actual) {
    if (exercise.function) {
        return actual.size() == Bytes{} ? "The function ended the program instead of returning."
                                        : "The function returned a wrong value.";
    }
    std::optional<std::string> near_miss;
    if (actual.size() == Bytes{} || std::max(expected.size(), actual.size()) <= largest_examined) {
        near_miss = describe_near_miss(
            expected.read_at(0, std::min(expected.size(), largest_examined)), actual.read_all());
    }
    return near_miss.value_or("The output differs from the answer.");
}

bool is_near_miss(const Descriptor& expected, const Descriptor& actual) {
    if (std::max(expected.size(), actual.size()) > largest_examined) return false;
    const std::string printed = actual.read_all();
    return !trim(printed).empty() && describe_near_miss(expected.read_all(), printed);
}

}  // namespace grader::judge
