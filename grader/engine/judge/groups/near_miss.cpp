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
std::optional<Message> describe_near_miss(std::string_view expected_text,
                                          std::string_view actual_text) {
    const std::string expected = single_spaced(expected_text);
    const std::string actual = single_spaced(actual_text);
    if (actual.empty() && !expected.empty()) return Message("output.nothing");
    if (actual == expected) return Message("output.only_spacing");
    if (to_lower(actual) == to_lower(expected)) return Message("output.only_case");
    if (without_negative_zeros(actual) == without_negative_zeros(expected))
        return Message("output.only_minus_zero");
    if (expected.empty() || actual.size() <= expected.size()) return std::nullopt;

    const std::size_t extra = actual.size() - expected.size();
    const bool own_line = single_spaced(split_lines(trim(actual_text)).back()) == expected;
    if (actual.ends_with(expected) && contains(" :=>?", actual.substr(extra - 1, 1)) &&
        (own_line || has_words(actual.substr(0, extra)))) {
        return Message("output.text_before");
    }
    if (actual.starts_with(expected + " ") && has_words(actual.substr(expected.size()))) {
        return Message("output.text_after");
    }
    return std::nullopt;
}

}  // namespace

Message describe_mismatch(const Exercise& exercise, const Descriptor& expected,
                          const Descriptor& actual) {
    if (exercise.function) {
        return actual.size() == Bytes{} ? Message("output.no_return")
                                        : Message("output.wrong_value");
    }
    std::optional<Message> near_miss;
    if (actual.size() == Bytes{} || std::max(expected.size(), actual.size()) <= largest_examined) {
        near_miss = describe_near_miss(
            expected.read_at(0, std::min(expected.size(), largest_examined)), actual.read_all());
    }
    return near_miss.value_or(Message("output.differs"));
}

bool is_near_miss(const Descriptor& expected, const Descriptor& actual) {
    if (std::max(expected.size(), actual.size()) > largest_examined) return false;
    const std::string printed = actual.read_all();
    return !trim(printed).empty() && describe_near_miss(expected.read_all(), printed);
}

}  // namespace grader::judge
