#include "tools/authoring/verify/statement_examples.hpp"

#include <algorithm>
#include <set>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "spec/shown_values.hpp"
#include "tools/authoring/verify/statement_blocks.hpp"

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

enum class CodeRole { unknown, input, answer, unchecked };

struct CodeBlock {
    Passage content;
    CodeRole role = CodeRole::unknown;
};

// What a statement offers before its translations are compared with it.
struct StatementParts {
    std::vector<CodeBlock> code;
    std::vector<StatementBlock> tables;
    std::set<std::size_t> example_tables;  // Those that stand among examples.
};

CodeRole role_of(const StatementBlock& code, std::string_view label) {
    const auto marked = [&](const char* word) {
        return std::ranges::count(code.fence_words, word) > 0;
    };
    if (marked("unchecked") || is_shortened(code.content.text)) return CodeRole::unchecked;
    if (marked("input")) return CodeRole::input;
    if (marked("output")) return CodeRole::answer;
    if (is_label(label, input_words)) return CodeRole::input;
    return is_label(label, answer_words) ? CodeRole::answer : CodeRole::unknown;
}

// Outside the examples, a block under "Input" describes the format and is no data.
StatementParts parts_of(std::string_view markdown) {
    constexpr unsigned below_headings = 7;
    constexpr std::size_t longest_label = 24;
    StatementParts parts;
    unsigned examples_level = 0;  // Of what opened the examples, or 0 outside them.
    Passage label;
    for (StatementBlock& block : read_statement_blocks(markdown)) {
        const std::string& text = block.content.text;
        if (block.kind == BlockKind::heading) {
            const bool is_side = is_label(text, input_words) || is_label(text, answer_words);
            if (block.level <= examples_level) examples_level = 0;
            // A title such as "Sample mean" opens no examples.
            if (examples_level == 0 && mentions_example(text) &&
                (block.level > 1 || is_side || is_label(text, {""})))
                examples_level = block.level;
        } else if (block.kind == BlockKind::paragraph) {
            if (examples_level == 0 && display_width(text) <= longest_label &&
                mentions_example(text))
                examples_level = below_headings;
        } else if (block.kind == BlockKind::code) {
            if (block.content.line == 0) block.content.line = label.line;
            parts.code.push_back(
                {block.content, role_of(block, examples_level > 0 ? label.text : "")});
        } else {
            if (examples_level > 0) parts.example_tables.insert(parts.tables.size());
            parts.tables.push_back(block);
        }
        label = block.content;
        if (block.kind == BlockKind::code) label.text.clear();
    }
    return parts;
}

bool starts_pair(const std::vector<CodeBlock>& code, std::size_t index) {
    return index + 1 < code.size() && code[index].role == CodeRole::input &&
           code[index + 1].role == CodeRole::answer;
}

// A translation's labels may be in any language, but it keeps the original's blocks or inputs.
bool translates_pair(const std::vector<CodeBlock>& code, std::size_t index,
                     const std::vector<CodeBlock>& original) {
    if (code[index].role != CodeRole::unknown || code[index + 1].role == CodeRole::unchecked ||
        code[index + 1].role == CodeRole::input)
        return false;
    for (std::size_t other = 0; other < original.size(); ++other) {
        if (!starts_pair(original, other)) continue;
        if (code.size() == original.size()
                ? other == index
                : original[other].content.text == code[index].content.text)
            return true;
    }
    return false;
}

bool has_example_header(const StatementParts& parts, std::size_t index,
                        const std::optional<Signature>& function) {
    const std::vector<Passage>& header = parts.tables[index].rows.front();
    if (!parts.example_tables.contains(index) || header.size() < 2) return false;
    if (is_label(header[0].text, input_words) && is_label(header[1].text, answer_words))
        return true;
    if (!function || header.size() <= function->parameters.size()) return false;
    return is_label(header[function->parameters.size()].text, answer_words) &&
           std::equal(function->parameters.begin(), function->parameters.end(), header.begin(),
                      [](const Parameter& parameter, const Passage& cell) {
                          return parameter.name == cell.text;
                      });
}

// A cell may also describe its data, or squeeze several lines into one with `/` or `\n`.
bool is_data_cell(const Passage& cell) {
    return !cell.text.empty() && !contains(cell.text, "\\") &&
           cell.outside_code.find_first_not_of("0123456789-. \n") == std::string::npos &&
           !contains(cell.outside_code, "...");
}

// `header` is the table's own, or that of the table which it translates.
void add_table_examples(const StatementBlock& table, const std::vector<Passage>& header,
                        const std::string& file, const std::optional<Signature>& function,
                        std::vector<Example>& examples) {
    const bool by_parameter = function && !is_label(header[0].text, input_words);
    const std::size_t answer_column = by_parameter ? function->parameters.size() : 1;
    for (std::size_t row = 1; row < table.rows.size(); ++row) {
        const std::vector<Passage>& cells = table.rows[row];
        const Passage& answer = cells[answer_column];
        bool is_data = function || is_data_cell(answer);
        std::string input;
        for (std::size_t column = 0; column < answer_column; ++column) {
            input += cells[column].text + "\n";
            if (by_parameter) is_data = is_data && spec::is_one_shown_value(cells[column].text);
            if (!function) is_data = is_data && is_data_cell(cells[column]);
        }
        const Location where{file, std::max(cells[0].line, answer.line), 1};
        if (is_data && !is_shortened(input + answer.text))
            examples.push_back({{where, input}, {where, answer.text + "\n"}});
    }
}

}  // namespace

std::vector<Example> find_examples(const std::vector<Statement>& statements,
                                   const std::optional<Signature>& function) {
    std::vector<Example> examples;
    if (statements.empty()) return examples;
    const StatementParts original = parts_of(statements.front().markdown);
    for (const Statement& statement : statements) {
        const StatementParts parts = parts_of(statement.markdown);
        const auto shown = [&](const CodeBlock& block) {
            return ShownText{{statement.file, block.content.line, 1}, block.content.text};
        };
        for (std::size_t i = 0; i + 1 < parts.code.size(); ++i) {
            if (!starts_pair(parts.code, i) && !translates_pair(parts.code, i, original.code))
                continue;
            examples.push_back({shown(parts.code[i]), shown(parts.code[i + 1])});
            ++i;
        }
        for (std::size_t i = 0; i < parts.tables.size(); ++i) {
            const bool translates =
                parts.tables.size() == original.tables.size() &&
                parts.tables[i].rows.front().size() == original.tables[i].rows.front().size();
            const StatementParts& model =
                translates && !has_example_header(parts, i, function) ? original : parts;
            if (has_example_header(model, i, function))
                add_table_examples(parts.tables[i], model.tables[i].rows.front(), statement.file,
                                   function, examples);
        }
    }
    return examples;
}

}  // namespace grader::authoring
