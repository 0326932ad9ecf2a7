#include "judge/unit_tests/public_copy.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "judge/suite_sources.hpp"
#include "toolchain/source/framework_files.hpp"
#include "toolchain/source/lexer.hpp"

namespace grader::judge {
namespace {

using toolchain::Token;

// The index after the bracket that closes the one at `open`.
std::size_t after_brackets(const std::vector<Token>& tokens, std::size_t open) {
    const std::string_view close = tokens[open].text == "(" ? ")" : "}";
    int depth = 0;
    for (std::size_t at = open; at < tokens.size(); ++at) {
        depth += static_cast<int>(tokens[at].text == tokens[open].text) -
                 static_cast<int>(tokens[at].text == close);
        if (depth == 0) return at + 1;
    }
    return tokens.size();
}

// `MACRO(...) {...}` whose heading covers the line, with the comments that lead up to it.
std::vector<std::string_view> blocks_at(std::string_view text, int line) {
    const std::vector<Token> tokens = toolchain::tokenize(text);
    std::vector<std::string_view> blocks;
    for (std::size_t at = 0; at + 1 < tokens.size() && tokens[at].line <= line; ++at) {
        const std::string_view word = tokens[at].text;
        const bool is_macro = tokens[at].kind == toolchain::TokenKind::word &&
                              (contains(word, "TEST") || contains(word, "SCENARIO"));
        if (!is_macro || tokens[at + 1].text != "(") continue;
        const std::size_t body = after_brackets(tokens, at + 1);
        if (body == tokens.size() || tokens[body].text != "{" || tokens[body - 1].line < line)
            continue;
        const Token& last = tokens[after_brackets(tokens, body) - 1];
        blocks.emplace_back(at > 0 ? tokens[at - 1].text.end() : text.begin(), last.text.end());
    }
    return blocks;
}

bool shares_a_file(const Exercise& exercise, const TestSettings& other,
                   const std::vector<SourceFile>& files) {
    return std::ranges::any_of(
        suite_files_for(exercise, other.sources), [&](const SourceFile& file) {
            return !toolchain::is_framework_file(file.name) &&
                   std::ranges::count(files, file.name, &SourceFile::name) > 0;
        });
}

}  // namespace

std::vector<SourceFile> without_hidden_tests(const SuiteContext& suite,
                                             const TestSettings& settings,
                                             std::vector<SourceFile> files) {
    const Exercise& exercise = suite.tools.exercise();
    const auto tests_of = [&](bool hidden) {
        std::vector<SuiteTest> tests;
        for (const Group& group : exercise.suite.groups) {
            const auto* other = std::any_cast<TestSettings>(&group.settings);
            if (other == nullptr || group.hidden != hidden ||
                !shares_a_file(exercise, *other, files))
                continue;
            for (SuiteTest& test :
                 make_test_programs(suite, *other, suite_files_for(exercise, other->sources))
                     .tests) {
                if (std::ranges::count(files, test.where.file, &SourceFile::name) > 0)
                    tests.push_back(std::move(test));
            }
        }
        return tests;
    };
    const std::vector<SuiteTest> hidden = tests_of(true);
    const std::vector<SuiteTest> shown = hidden.empty() ? hidden : tests_of(false);
    const std::vector<SourceFile> before = files;
    for (const SuiteTest& test : hidden) {
        if (std::ranges::count(shown, test.name, &SuiteTest::name) > 0) continue;
        const auto index = static_cast<std::size_t>(
            std::ranges::find(files, test.where.file, &SourceFile::name) - files.begin());
        const std::vector<std::string_view> blocks = blocks_at(before[index].text, test.where.line);
        const bool shares_its_line = std::ranges::any_of(shown, [&](const SuiteTest& other) {
            return other.where.file == test.where.file && other.where.line == test.where.line;
        });
        // The values of a parameterised test stand elsewhere.
        const bool has_parameters =
            settings.framework == Framework::gtest && contains(test.name, "/");
        if (blocks.size() != 1 || shares_its_line || has_parameters) {
            throw InputError(
                {exercise.testcase_folder / test.where.file.substr(toolchain::tests_prefix.size()),
                 test.where.line, 1},
                fmt::format("the hidden test {} cannot be taken out of this file, which a public "
                            "group uses",
                            printable_line(test.name)),
                "Move it to a source that only hidden groups use.");
        }
        const auto start = static_cast<std::size_t>(blocks[0].data() - before[index].text.data());
        toolchain::blank_out(files[index].text,
                             std::string_view(files[index].text).substr(start, blocks[0].size()));
    }
    // The blanks would show how long the lines were.
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (files[index].text == before[index].text) continue;
        std::vector<std::string> lines = split(files[index].text, '\n');
        for (std::string& line : lines) {
            if (trim(line).empty()) line.clear();
        }
        files[index].text = join(lines, "\n");
    }
    return files;
}

}  // namespace grader::judge
