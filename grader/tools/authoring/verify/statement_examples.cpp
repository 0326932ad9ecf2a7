#include "tools/authoring/verify/statement_examples.hpp"

#include <algorithm>
#include <span>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "spec/shown_values.hpp"

namespace grader::authoring {
namespace {

using BlockKind = StatementBlock::Kind;
using LabelWords = std::vector<std::string_view>;

// Where a word starts another, the longer comes first.
const LabelWords example_words = {"examples", "example", "samples",  "sample",
                                  "예제",     "예시",    "입출력 예"};
const LabelWords input_words = {"input", "stdin", "call", "arguments", "입력", "호출"};
const LabelWords answer_words = {"output", "stdout", "result", "returns", "return",
                                 "answer", "출력",   "결과",   "반환값"};
const LabelWords filler_words = {"expected", "standard", "value"};

bool mentions_example(std::string_view text) {
    const std::string lower = to_lower(to_nfc(text));
    return std::ranges::any_of(example_words,
                               [&](std::string_view word) { return contains(lower, word); });
}

// Whether the text says one of `words` and little else: "Sample input 2:", but not "Input format".
bool is_label(std::string_view text, const LabelWords& words) {
    std::string rest = to_lower(to_nfc(text));
    for (const LabelWords* ignored : {&example_words, &filler_words}) {
        for (const std::string_view word : *ignored) rest = replace_all(rest, word, "");
    }
    std::erase_if(rest, [](char c) {
        return is_space(c) || is_digit(c) || contains(":.#()-", {&c, 1});
    });
    return std::ranges::count(words, rest) > 0;
}

// An example is often shown with its middle left out.
bool is_shortened(std::string_view text) {
    return contains(text, "…") || contains(text, "⋮");
}

enum class CodeRole { none, input, answer };

CodeRole role_of(const StatementBlock& code, std::string_view label) {
    const auto marked = [&](const char* word) {
        return std::ranges::count(code.fence_words, word) > 0;
    };
    if (marked("unchecked") || is_shortened(code.content.text)) return CodeRole::none;
    if (marked("input")) return CodeRole::input;
    if (marked("output")) return CodeRole::answer;
    if (is_label(label, input_words)) return CodeRole::input;
    return is_label(label, answer_words) ? CodeRole::answer : CodeRole::none;
}

// The level of the heading that opened the examples, once `block` is read; 0 outside them.
unsigned examples_level_after(const StatementBlock& block, unsigned level) {
    constexpr unsigned below_headings = 7;
    constexpr std::size_t longest_label = 24;
    const std::string& text = block.content.text;
    if (block.kind == BlockKind::heading && block.level <= level) level = 0;
    if (level > 0 || !mentions_example(text)) return level;
    if (block.kind == BlockKind::paragraph && display_width(text) <= longest_label)
        return below_headings;
    // A title such as "Sample mean" opens no examples.
    return block.level > 1 || is_label(text, input_words) || is_label(text, answer_words) ||
                   is_label(text, {""})
               ? block.level
               : 0;
}

std::optional<std::string> one_literal(std::string_view shown) {
    const auto literals = spec::shown_literals(shown);
    return literals && literals->size() == 1 ? std::optional(literals->front()) : std::nullopt;
}

// A cell may also describe its data, or squeeze several lines into one with `/` or `\n`.
bool is_data_cell(const Passage& cell) {
    return !cell.text.empty() && !contains(cell.text, "\\") &&
           cell.outside_code.find_first_not_of("0123456789-. \n") == std::string::npos &&
           !contains(cell.outside_code, "...");
}

void add_table_examples(const StatementBlock& table, const std::optional<Signature>& function,
                        std::vector<Example>& examples) {
    const std::vector<Passage>& header = table.rows.front();
    const bool by_parameter = function && !is_label(header[0].text, input_words);
    const std::size_t inputs = by_parameter ? function->parameters.size() : 1;
    if (header.size() <= inputs || !is_label(header[inputs].text, answer_words)) return;
    for (std::size_t column = 0; column < inputs; ++column) {
        if (by_parameter ? header[column].text != function->parameters[column].name
                         : !is_label(header[0].text, input_words))
            return;
    }
    for (const std::vector<Passage>& cells : std::span(table.rows).subspan(1)) {
        const Passage& answer = cells[inputs];
        bool is_data = function || (is_data_cell(cells[0]) && is_data_cell(answer));
        std::string input;
        for (const Passage& cell : std::span(cells).first(inputs)) {
            input += cell.text + "\n";
            if (by_parameter) is_data = is_data && one_literal(cell.text);
        }
        const int line = std::max(cells[0].line, answer.line);
        if (is_data && !is_shortened(input + answer.text))
            examples.push_back({{input, line}, {answer.text + "\n", line}});
    }
}

}  // namespace

std::vector<Example> find_examples(std::string_view markdown,
                                   const std::optional<Signature>& function) {
    std::vector<Example> examples;
    unsigned level = 0;
    Passage label;
    std::optional<Passage> input;  // The last block of code, if it was one.
    for (StatementBlock& block : read_statement_blocks(markdown)) {
        level = examples_level_after(block, level);
        if (block.kind == BlockKind::table && level > 0)
            add_table_examples(block, function, examples);
        if (block.kind == BlockKind::code) {
            if (block.content.line == 0) block.content.line = label.line;
            // Outside the examples, a block under "Input" describes the format and is no data.
            const CodeRole role = role_of(block, level > 0 ? label.text : "");
            if (input && role == CodeRole::answer) examples.push_back({*input, block.content});
            input = role == CodeRole::input ? std::optional(block.content) : std::nullopt;
            block.content.text.clear();
        }
        label = block.content;
    }
    if (!function) return examples;
    std::vector<Example> calls;  // The others are prose or expressions.
    for (const auto& [call, answer] : examples) {
        const auto arguments = spec::shown_literals(call.text, *function);
        if (const auto result = one_literal(answer.text); arguments && result)
            calls.push_back({{clean_test_data(join(*arguments, "\n")), call.line},
                             {*result + "\n", answer.line}});
    }
    return calls;
}

}  // namespace grader::authoring
