// Fuzz targets for comparing and showing what a program printed.
#include <algorithm>

#include "base/descriptor.hpp"
#include "base/text.hpp"
#include "engine/compare/compare.hpp"
#include "engine/compare/numbers.hpp"
#include "engine/judge/excerpt.hpp"
#include "engine/judge/groups/near_miss.hpp"
#include "engine/judge/ruling.hpp"
#include "fuzz/target.hpp"
#include "render/messages/catalogue.hpp"
#include "render/text/side_by_side.hpp"

namespace grader::fuzz {
namespace {

// A byte that chooses the rule, the answer, a bar, then the output.
struct ComparedOutput {
    explicit ComparedOutput(std::string_view input) {
        if (input.empty()) return;
        choice = static_cast<unsigned char>(input[0]);
        actual = input.substr(1);
        expected = take_until(actual, "|");
    }

    unsigned choice = 0;
    std::string_view expected;
    std::string_view actual;
};

Comparison rule_for(unsigned choice) {
    Comparison rule{.mode = static_cast<CompareMode>(choice % 3)};
    if (rule.mode != CompareMode::exact) rule.case_sensitive = (choice & 4U) == 0;
    if (rule.mode == CompareMode::tokens && (choice & 8U) != 0) rule.absolute_tolerance = 0.01;
    return rule;
}

std::vector<std::string> trimmed_lines(std::string_view text) {
    std::vector<std::string> lines = split(text, '\n');
    for (std::string& line : lines) line.erase(line.find_last_not_of(" \t\r\v\f") + 1);
    while (!lines.empty() && lines.back().empty()) lines.pop_back();
    return lines;
}

// The rules as the manual states them, with no care for speed or memory.
bool agree_plainly(std::string_view expected, std::string_view actual, const Comparison& rule) {
    if (rule.mode == CompareMode::exact) return expected == actual;
    const auto parts_of = rule.mode == CompareMode::lines ? trimmed_lines : split_words;
    return std::ranges::equal(parts_of(expected), parts_of(actual), [&](auto& a, auto& b) {
        return a == b || (!rule.case_sensitive && to_lower(a) == to_lower(b)) ||
               (rule.absolute_tolerance && compare::numbers_agree(a, b, rule));
    });
}

void fuzz_output(std::string_view input) {
    const ComparedOutput texts(input);
    const Comparison rule = rule_for(texts.choice);
    const Descriptor expected = Descriptor::in_memory(texts.expected);
    const Descriptor actual = Descriptor::in_memory(texts.actual);
    const auto difference = compare::compare_output(expected, actual, rule);
    REQUIRE(!difference == agree_plainly(texts.expected, texts.actual, rule));
    if (!difference) return;
    REQUIRE(difference->expected_offset <= texts.expected.size());
    REQUIRE(difference->actual_offset <= texts.actual.size());
    REQUIRE(
        is_printable(english(judge::describe_mismatch({.comparison = rule}, expected, actual))));
    REQUIRE(is_printable(render::side_by_side(
        judge::excerpt_around(expected, difference->expected_offset),
        judge::excerpt_around(actual, difference->actual_offset), Verdict::wa, {.width = 40})));
}

const Target output_target("output", fuzz_output,
                           {"01 2\n3\n|1\t2 3", "1a b \n\nc\n\n|a b\r\n\nc", "2é\x1b\n|é\xff\n",
                            "<Yes 1.005 -0.0 1e3|YES 1 0 1000.001",
                            "0가 나\n다\n|Answer: 가 나\n"});

void fuzz_values(std::string_view input) {
    const ComparedOutput texts(input);
    const ValueType type{static_cast<Scalar>(texts.choice % 6), 1};
    const auto difference = compare::compare_values(texts.expected, texts.actual, type, {});
    REQUIRE(!difference == !compare::compare_values(texts.actual, texts.expected, type, {}));
    REQUIRE(!compare::compare_values(texts.actual, texts.actual, type, {}));
    if (!difference) return;
    REQUIRE(difference->expected_offset <= texts.expected.size());
    REQUIRE(difference->actual_offset <= texts.actual.size());
}

const Target values_target("values", fuzz_values,
                           {"0[1, -2]|[1,-02]\n", "2[1.5, 1e3]|[1.50, 1000]", "3[true]|[false]",
                            R"(5["a\n", "\"]"]|["a\u000a", "\"]"])"});

// The protocol as a digit, the exit code as a byte, the log, a bar, then score.txt if there is one.
void fuzz_ruling(std::string_view input) {
    if (input.size() < 2) return;
    const Comparison rule{
        .protocol = static_cast<CheckerProtocol>(static_cast<unsigned char>(input[0]) % 3)};
    sandbox::Run run{{.code = static_cast<unsigned char>(input[1])}};
    input.remove_prefix(2);
    run.log = take_until(input, "|");
    if (!input.empty()) run.files["score.txt"] = Descriptor::in_memory(input);
    try {
        const judge::Ruling ruling =
            judge::read_ruling(run, {}, rule, {.out_of = 20, .has_points = true}, "checker");
        REQUIRE(ruling.credit >= 0 && ruling.credit <= 1);
        REQUIRE(is_printable(ruling.judge_message));
        REQUIRE(is_printable(english(judge::describe_ruling(ruling, judge::JudgeRole::checker))));
        // Whatever a student's output puts in the log, a rejection is never full marks.
        if (std::ranges::count(judge::rejections_in(rule.protocol), run.code) > 0)
            REQUIRE(ruling.credit < 1);
    } catch (const Fault& fault) {
        REQUIRE(is_printable(fault.what()));
    }
}

const Target ruling_target("ruling", fuzz_ruling,
                           {"0*nearly|0.5", "0+wrong", "1\apoints 0.25 short\n",
                            "1Zpartially correct (40) long\n", "2*for the judges|1.5e1\n"});

}  // namespace
}  // namespace grader::fuzz
