#include "judge/unit_tests/public_copy.hpp"

#include <fmt/format.h>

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

// `MACRO(...) {...}` whose heading covers the line.
std::vector<std::string_view> blocks_at(std::string_view text, int line) {
    const std::vector<Token> tokens = toolchain::tokenize(text);
    std::vector<std::string_view> blocks;
    for (std::size_t at = 0; at + 1 < tokens.size() && tokens[at].line <= line; ++at) {
        const std::string_view word = tokens[at].text;
        const bool is_macro = tokens[at].kind == toolchain::TokenKind::word &&
                              (contains(word, "TEST") || contains(word, "SCENARIO"));
        if (!is_macro || contains(word, "SUITE") || tokens[at + 1].text != "(") continue;
        const std::size_t body = after_brackets(tokens, at + 1);
        if (body == tokens.size() || tokens[body].text != "{" || tokens[body - 1].line < line)
            continue;
        const Token& last = tokens[after_brackets(tokens, body) - 1];
        blocks.emplace_back(at > 0 ? tokens[at - 1].text.end() : text.begin(), last.text.end());
    }
    return blocks;
}

struct Declaration {
    std::string_view name;  // The word before its first bracket, `=`, `:` or `;`.
    std::string_view text;
};

// Those outside any class or function.
std::vector<Declaration> declarations_in(std::string_view text) {
    const std::vector<Token> tokens = toolchain::tokenize(text);
    std::vector<Declaration> found;
    std::size_t start = 0;
    std::string_view name;
    bool has_type_keyword = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::string_view sign = tokens[at].text;
        if (name.empty() && at > start && sign.size() == 1 && contains("([{=:;", sign))
            name = tokens[at - 1].text;
        const bool opens_namespace = sign == "{" && tokens[start].text == "namespace";
        if (!opens_namespace && (sign == "(" || sign == "{")) at = after_brackets(tokens, at) - 1;
        // As in `struct {...} rows[] = {...};`, whose name is yet to come.
        const bool ends_a_type = sign == "{" && std::exchange(has_type_keyword, false);
        if (ends_a_type && at + 1 < tokens.size() && tokens[at + 1].text != ";") name = {};
        has_type_keyword =
            sign != "(" && sign != ";" &&
            (has_type_keyword || contains(" struct class union enum ", fmt::format(" {} ", sign)));
        const bool goes_on =
            ends_a_type ||
            (at + 1 < tokens.size() && (tokens[at + 1].text == ";" || tokens[at + 1].text == ","));
        const bool ends = sign == ";" || (sign == "{" && !goes_on);
        if (ends && !opens_namespace && tokens[start].text != "using")
            found.push_back(
                {name,
                 {start > 0 ? tokens[start - 1].text.end() : text.begin(), tokens[at].text.end()}});
        if (ends || sign == "}" || tokens[at].kind == toolchain::TokenKind::directive) {
            start = at + 1;
            name = {};
        }
    }
    return found;
}

// Not as a member, and not in a block that has a variable of that name.
std::size_t uses_of(std::string_view word, std::string_view text) {
    const std::vector<Token> tokens =
        contains(text, word) ? toolchain::tokenize(text) : std::vector<Token>();
    const auto is_one_of = [&](std::size_t at, std::string_view choices) {
        return at < tokens.size() && contains(choices, fmt::format(" {} ", tokens[at].text));
    };
    std::size_t count = 0;
    std::vector<bool> is_hidden_by_local;  // For each open brace that is not a namespace's.
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].text == "{" && !is_one_of(at - 1, " namespace ") &&
            !is_one_of(at - 2, " namespace "))
            is_hidden_by_local.push_back(!is_hidden_by_local.empty() && is_hidden_by_local.back());
        if (tokens[at].text == "}" && !is_hidden_by_local.empty()) is_hidden_by_local.pop_back();
        if (tokens[at].kind == toolchain::TokenKind::directive &&
            !tokens[at].text.starts_with("#include") && contains(tokens[at].text, word))
            ++count;
        if (tokens[at].text != word || is_one_of(at - 1, " . -> ")) continue;
        if (!is_hidden_by_local.empty()) {
            const bool follows_type =
                tokens[at - 1].kind == toolchain::TokenKind::word
                    ? !is_one_of(at - 1, " return else case throw new delete const struct do ") &&
                          is_one_of(at + 1, " = { ( [ ; ")
                    : is_one_of(at - 1, " > >> & ") && is_one_of(at + 1, " = { ");
            if (follows_type) is_hidden_by_local.back() = true;
            if (is_hidden_by_local.back()) continue;
        }
        ++count;
    }
    return count;
}

// A table, a function or a fixture that only hidden tests used. False if none is left.
bool blank_out_an_orphan(std::vector<SourceFile>& files, const std::vector<SourceFile>& before) {
    const auto uses_in = [](const std::vector<SourceFile>& all, std::string_view word) {
        std::size_t count = 0;
        for (const SourceFile& file : all)
            count += toolchain::is_framework_file(file.name) ? 0 : uses_of(word, file.text);
        return count;
    };
    // A function may be declared in one file and defined in another.
    std::map<std::string_view, std::vector<std::pair<SourceFile*, std::string_view>>> declared;
    for (SourceFile& file : files) {
        if (toolchain::is_framework_file(file.name)) continue;
        for (const auto& [name, text] : declarations_in(file.text))
            declared[name].emplace_back(&file, text);
    }
    for (const auto& [name, places] : declared) {
        const bool is_a_name =
            !name.empty() && toolchain::tokenize(name)[0].kind == toolchain::TokenKind::word &&
            !toolchain::is_keyword(name) && !toolchain::is_framework_macro(name) &&
            !name.starts_with("SCENARIO") && !name.starts_with("TEMPLATE_") &&
            !name.starts_with("INSTANTIATE_");
        if (!is_a_name) continue;
        std::size_t own = 0;
        for (const auto& [file, text] : places) own += uses_of(name, text);
        const std::size_t left = uses_in(files, name);
        if (left > own || left == uses_in(before, name)) continue;
        for (const auto& [file, text] : places) toolchain::blank_out(file->text, text);
        return true;
    }
    return false;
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
        const auto is_it = [&](const SuiteTest& other) {
            return other.name == test.name && other.where.file == test.where.file &&
                   other.where.line == test.where.line;
        };
        if (std::ranges::any_of(shown, is_it)) continue;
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
    while (!hidden.empty() && blank_out_an_orphan(files, before)) continue;
    // Any comment may be about a hidden test, and the blanks would show how long the lines were.
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (files[index].text == before[index].text) continue;
        std::vector<std::string> lines =
            split(toolchain::without_comments(files[index].text), '\n');
        // A line that was blank before may be part of a raw string.
        const std::vector<std::string> written = split(before[index].text, '\n');
        for (std::size_t line = 0; line < lines.size(); ++line) {
            if (trim(lines[line]).empty() && lines[line] != written.at(line)) lines[line].clear();
        }
        files[index].text = join(lines, "\n");
    }
    return files;
}

}  // namespace grader::judge
