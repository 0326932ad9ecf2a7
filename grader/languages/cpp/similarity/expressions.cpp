#include "languages/cpp/similarity/expressions.hpp"

#include <algorithm>
#include <array>

namespace grader::cpp::reading {
namespace {

struct Comparison {
    std::string_view sign;
    std::string_view opposite;
    std::string_view mirrored;
};

constexpr std::array<Comparison, 6> comparisons = {{{"==", "!=", "=="},
                                                    {"!=", "==", "!="},
                                                    {"<=", ">", ">="},
                                                    {">=", "<", "<="},
                                                    {"<", ">=", ">"},
                                                    {">", "<=", "<"}}};

const Comparison& comparison_with(std::string_view sign) {
    return *std::ranges::find(comparisons, sign, &Comparison::sign);
}

bool is_in_brackets(const Words& words, std::size_t open) {
    return words.size() > open + 2 && words[open].is("(") &&
           past_bracket(words, open) == words.size();
}

bool is_literal(const Words& words) {
    return !words.empty() && words.size() <= 2 && !words.back().is_name() &&
           words.back().kind != TokenKind::symbol && !words[0].is_name();
}

Words truth_of(Words words, bool is_negated) {
    const std::size_t size = words.size();
    if (size > 4 && words[size - 3].is("size") && words[size - 1].is(")")) {
        words[size - 3].text = "empty";
        is_negated = !is_negated;
    }
    if (is_negated) words.insert(words.begin(), words[0].saying("!"));
    return words;
}

Words plain_comparison(Words left, std::string_view sign, Words right) {
    const bool is_equality = sign == "==" || sign == "!=";
    if (is_equality ? is_literal(left) : sign[0] == '>') {
        std::swap(left, right);
        sign = comparison_with(sign).mirrored;
    }
    if (is_equality && right.size() == 1 && right[0].is_among("0 false true nullptr NULL"))
        return truth_of(left, (sign == "==") != right[0].is("true"));
    if (sign == "<" && left.size() == 1 && left[0].is("0") && right.size() > 4 &&
        right[right.size() - 3].is("size"))
        return truth_of(right, false);
    left.push_back(left.back().saying(sign));
    append(left, right);
    return left;
}

Words condition_of(const Words& words, bool is_negated, int depth) {
    constexpr int deepest = 12;
    if (words.empty()) return words;
    if (depth > deepest) return truth_of(words, is_negated);
    if (is_in_brackets(words, 0))
        return condition_of(slice(words, 1, words.size() - 1), is_negated, depth + 1);
    for (const auto& [joint, opposite] : {std::pair("||", "&&"), {"&&", "||"}}) {
        const std::vector<Words> parts = split_outside_brackets(words, joint);
        if (parts.size() == 1) continue;
        Words out;
        for (const Words& part : parts) {
            if (!out.empty()) out.push_back(out.back().saying(is_negated ? opposite : joint));
            append(out, condition_of(part, is_negated, depth + 1));
        }
        return out;
    }
    for (const Comparison& comparison : comparisons) {
        const std::vector<Words> sides = split_outside_brackets(words, comparison.sign);
        if (sides.size() == 2 && !sides[0].empty() && !sides[1].empty())
            return plain_comparison(sides[0], is_negated ? comparison.opposite : comparison.sign,
                                    sides[1]);
    }
    if (words[0].is("!")) return condition_of(slice(words, 1), !is_negated, depth + 1);
    return truth_of(words, is_negated);
}

}  // namespace

bool has_same_text(const Words& a, const Words& b) {
    return std::ranges::equal(a, b, {}, &Word::text, &Word::text);
}

Words plain_condition(const Words& words) {
    return condition_of(words, false, 0);
}

Words opposite_condition(const Words& words) {
    return condition_of(words, true, 0);
}

Words plain_update(Words words) {
    if (words.size() > 1 && words[0].is_among("++ --"))
        std::rotate(words.begin(), words.begin() + 1, words.end());
    if (words.size() > 1 && words.back().is_among("++ --")) {
        words.back().text = words.back().is("++") ? "+=" : "-=";
        words.push_back(words.back().saying("1", TokenKind::number));
    }
    const std::vector<Words> sides = split_outside_brackets(words, "=");
    const std::size_t size = sides[0].size();
    if (sides.size() != 2 || size == 0 || sides[1].size() < size + 2 ||
        !has_same_text(sides[0], slice(sides[1], 0, size)))
        return words;
    for (const std::string_view update : {"+=", "-=", "*=", "/="}) {
        if (!sides[1][size].is(update.substr(0, 1))) continue;
        Words out = sides[0];
        out.push_back(sides[1][size].saying(update));
        append(out, slice(sides[1], size + 1));
        return out;
    }
    return words;
}

}  // namespace grader::cpp::reading
