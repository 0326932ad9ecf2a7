// Tests of comparing output and return values.
#include "engine/compare/compare.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::compare {
namespace {

// "same", or the two offsets.
std::string summary(const std::optional<Difference>& found) {
    if (!found) return "same";
    return std::to_string(found->expected_offset) + " " + std::to_string(found->actual_offset);
}

std::string outputs(std::string_view expected, std::string_view actual,
                    const Comparison& rule = {}) {
    return summary(
        compare_output(Descriptor::in_memory(expected), Descriptor::in_memory(actual), rule));
}

Comparison kattis_rule(const std::vector<std::string>& flags) {
    Comparison rule{.case_sensitive = false};
    for (std::size_t i = 0; i < flags.size(); ++i) {
        const std::string& flag = flags[i];
        if (flag == "case_sensitive") rule.case_sensitive = true;
        if (flag == "space_change_sensitive") rule.space_sensitive = true;
        if (!flag.starts_with("float_")) continue;
        const std::optional<double> tolerance = parse_number(flags.at(++i));
        if (!contains(flag, "relative")) rule.absolute_tolerance = tolerance;
        if (!contains(flag, "absolute")) rule.relative_tolerance = tolerance;
    }
    return rule;
}

// What a rule makes of a text, worked out the plain way with all of it in memory.
std::vector<std::string> essence(std::string text, const Comparison& rule) {
    if (rule.mode == CompareMode::exact) return {text};
    if (!rule.case_sensitive) text = to_lower(text);
    if (rule.mode == CompareMode::tokens) {
        return rule.space_sensitive ? std::vector{text} : split_words(text);
    }
    std::vector<std::string> lines = split(text, '\n');
    for (std::string& line : lines) line.erase(line.find_last_not_of(" \t\r") + 1);
    while (!lines.empty() && lines.back().empty()) lines.pop_back();
    return lines;
}

TEST(CompareOutput, AgreesWithTheKattisValidator) {
    const fs::path folder = GRADER_SOURCE_DIR "/../shared/kattis-validator-cases";
    if (!fs::exists(folder)) GTEST_SKIP() << folder << " is absent";
    int count = 0;
    for (const fs::path& one : list_folder(folder)) {
        if (!fs::is_directory(one)) continue;
        const std::string flags = fs::exists(one / "args.txt") ? read_file(one / "args.txt") : "";
        const bool differs =
            compare_output(open_file(one / "judge.ans"), open_file(one / "user.out"),
                           kattis_rule(split_words(flags)))
                .has_value();
        EXPECT_EQ(differs ? "43" : "42", trim(read_file(one / "expected_exit_code.txt"))) << one;
        ++count;
    }
    EXPECT_EQ(count, 24);
}

TEST(CompareOutput, PointsAtTheStartOfWhatDiffers) {
    EXPECT_EQ(outputs("1 22\n", "\r\n1\t 22 "), "same");
    EXPECT_EQ(outputs("1 22\n", "1   23"), "2 4");
    EXPECT_EQ(outputs("1 22\n", "1 222\n"), "2 2");
    EXPECT_EQ(outputs("1 22\n", "1\n"), "2 2");
    EXPECT_EQ(outputs("1\n\n", "1 0"), "3 2");
    EXPECT_EQ(outputs("1", "1.0"), "0 0");
    EXPECT_EQ(outputs("1", std::string("1\0", 2)), "0 0");
    EXPECT_EQ(outputs("a\nb c\n", "a \r\nb c\n\n", {CompareMode::lines}), "same");
    EXPECT_EQ(outputs("a\nb c\n", "a \nb  c\n", {CompareMode::lines}), "2 3");
    EXPECT_EQ(outputs("ab\n", "ab", {CompareMode::exact}), "2 2");
}

TEST(CompareOutput, GivesFiniteNumbersTheirTolerance) {
    const Comparison absolute{.absolute_tolerance = 0.1};
    for (const char* right : {"1.1", "0.9", "+1", "1e0", "1."}) {
        EXPECT_EQ(outputs("1", right, absolute), "same") << right;
    }
    for (const char* wrong : {"1.1000001", "nan", "inf", "1x", "0x1", "1,0", "1e999", ""}) {
        EXPECT_EQ(outputs("1", wrong, absolute), "0 0") << wrong;
    }
    EXPECT_EQ(outputs("x 0", "x -0." + std::string(10000, '0'), absolute), "same");
    EXPECT_EQ(outputs("-100", "-109", {.relative_tolerance = 0.1}), "same");
    EXPECT_EQ(outputs("100", "111", {.relative_tolerance = 0.1}), "0 0");
}

TEST(CompareOutput, CopesWithRunsLongerThanItsBuffer) {
    const std::string word(mib(1).count, 'a');
    const std::string gap(mib(1).count, ' ');
    const Comparison loose{.case_sensitive = false, .absolute_tolerance = 1};
    EXPECT_EQ(outputs(word + " 1", gap + std::string(word.size(), 'A') + " 2" + gap, loose),
              "same");
    EXPECT_EQ(outputs("x " + word + "b", "x  " + word + "c"), "2 3");
    EXPECT_EQ(outputs(word + "\n", word + gap, {CompareMode::lines}), "same");
    EXPECT_EQ(outputs(word, word + gap + "b", {CompareMode::lines}), "0 0");
    EXPECT_EQ(outputs(word + "b", word + "c", {CompareMode::exact}), "1048576 1048576");
    const std::string zeros(word.size(), '0');
    EXPECT_EQ(outputs("0", zeros + "x", loose), "0 0");
}

TEST(CompareOutput, AgreesWithThePlainWayAcrossBufferEnds) {
    const std::string padding =
        join(std::vector<std::string>(kib(600).count / 64, std::string(63, 'x')), "\n");
    const std::vector<std::string> pieces{"a", "A", "b", " ", "\n", "\r\n", "\t", ""};
    EXPECT_TRUE(rc::check([&] {
        auto parts = *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces));
        const std::string expected = join(parts, "");
        parts.emplace_back();
        parts[*rc::gen::inRange<std::size_t>(0, parts.size())] = *rc::gen::elementOf(pieces);
        const std::string actual = join(parts, "");
        const std::size_t lead =
            *rc::gen::element<std::size_t>(1, kib(448).count - 9, kib(512).count - 9);
        const Descriptor left = Descriptor::in_memory(padding.substr(0, lead) + expected);
        const Descriptor right = Descriptor::in_memory(padding.substr(0, lead) + actual);
        for (const Comparison& rule : std::vector<Comparison>{{},
                                                              {.case_sensitive = false},
                                                              {.space_sensitive = true},
                                                              {.absolute_tolerance = 1},
                                                              {CompareMode::lines},
                                                              {CompareMode::lines, false},
                                                              {CompareMode::exact}}) {
            const bool same = essence("x" + expected, rule) == essence("x" + actual, rule);
            RC_ASSERT(compare_output(left, right, rule).has_value() == !same);
        }
    }));
}

TEST(CompareValues, NeedsTheSameStructure) {
    const auto values = [](std::string_view actual) {
        return summary(compare_values("[[1, 2], []]\n", actual, {Scalar::integer, 2}, {}));
    };
    EXPECT_EQ(values(" [[1,2],[ ]]"), "same");
    EXPECT_EQ(values("[[1],[2]]"), "3 3");
    EXPECT_EQ(values("[[1,2]]"), "7 6");
    EXPECT_EQ(values("[[1,3],[]]"), "5 4");
    EXPECT_EQ(values("[[1,2],[]] 0"), "13 11");
    EXPECT_EQ(values(""), "0 0");
}

TEST(CompareValues, ComparesEachTypeByItsMeaning) {
    const Comparison loose{.case_sensitive = false, .absolute_tolerance = 1};
    const auto agree = [](Scalar scalar, const char* a, const char* b, const Comparison& rule) {
        return !compare_values(a, b, {scalar}, rule);
    };
    EXPECT_TRUE(agree(Scalar::real, "1", "1.5", loose));
    EXPECT_TRUE(agree(Scalar::real, "0.1", "0.10000000000000001", {}));
    EXPECT_FALSE(agree(Scalar::real, "1", "1.0000000000000002", {}));
    EXPECT_FALSE(agree(Scalar::real, "1", "nan", loose));
    EXPECT_FALSE(agree(Scalar::long_integer, "9007199254740992", "9007199254740993", loose));
    EXPECT_FALSE(agree(Scalar::boolean, "true", "false", loose));
    EXPECT_TRUE(agree(Scalar::text, R"("a\"\n")", R"("A\"\u000A")", loose));
    EXPECT_FALSE(agree(Scalar::text, R"("a")", R"("A")", {}));
    EXPECT_FALSE(agree(Scalar::text, R"("a\" b")", R"("a\"  b")", loose));
    EXPECT_FALSE(agree(Scalar::text, R"("1")", R"("1.0")", loose));
    EXPECT_FALSE(agree(Scalar::text, R"("a")", R"("a\)", loose));
}

}  // namespace
}  // namespace grader::compare
