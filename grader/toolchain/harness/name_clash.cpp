#include "toolchain/harness/name_clash.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "toolchain/build/compile_log.hpp"
#include "toolchain/source/framework_files.hpp"
#include "toolchain/source/token_list.hpp"

namespace grader::toolchain {
namespace {

// The first error and its notes, without the quoted source.
std::vector<std::string> first_error_with_notes(std::string_view log) {
    std::vector<std::string> lines;
    for (std::string& line : split_lines(log)) {
        if (line.starts_with(' ')) continue;
        const bool is_error = contains(line, ": error: ");
        if (!lines.empty() && (is_error || contains(line, ": warning: "))) break;
        if (is_error || (!lines.empty() && contains(line, ": note: ")))
            lines.push_back(std::move(line));
    }
    return lines;
}

std::string word_at(const Location& place, const std::vector<SourceFile>& files) {
    const TokenList tokens(*std::ranges::find(files, place.file, &SourceFile::name));
    const std::size_t offset = tokens.offset_at(place.line, place.column);
    std::size_t i = tokens.first_from_line(place.line);
    while (i < tokens.size() && tokens.offset_of(i) < offset) ++i;
    // g++ places some errors at the end of a function's parameters.
    if (tokens[i] == ")") {
        const std::size_t end = i;
        while (i > 0 && (tokens[i] != "(" || tokens.closing(i) != end)) --i;
        --i;
    }
    if (!tokens.is(i, TokenKind::word)) return {};
    return std::string(tokens[i]) + std::string(tokens[i] == "operator" ? tokens[i + 1] : "");
}

// `testing::Test` means a namespace, whatever else has that name.
bool tests_may_mean(const std::string& name, const std::vector<SourceFile>& files) {
    return std::ranges::any_of(files, [&](const SourceFile& file) {
        if (origin_of(file.name) == Origin::student || is_framework_file(file.name)) return false;
        const std::vector<Token> tokens = tokens_with_macros(file.text);
        for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
            if (tokens[i].text == name && tokens[i + 1].text != "::" &&
                tokens[i - 1].text != "namespace")
                return true;
        }
        return false;
    });
}

}  // namespace

std::optional<NameClash> find_name_clash(std::string_view log,
                                         const std::vector<SourceFile>& files) {
    std::vector<std::string> lines = first_error_with_notes(log);
    if (lines.size() < 2) return std::nullopt;
    const std::string error = lines[0];
    const bool is_ambiguous = contains(error, "is ambiguous") || contains(error, "ambiguous overl");
    const bool is_macro =
        contains(lines[1], "in expansion of macro") || contains(lines[1], "expanded from macro");
    const bool is_second_definition = std::ranges::any_of(
        std::array{"redefinition", "redeclared", "conflict", "ambiguating", "multiple definition",
                   "cannot be overloaded", "using typedef-name", "later 'static'"},
        [&](const char* words) { return contains(error, words); });
    if (!is_ambiguous && !is_macro && !is_second_definition) return std::nullopt;
    if (is_ambiguous) lines.erase(lines.begin());  // That is only where the name is used.

    std::optional<Location> students;
    bool has_tests = false;
    bool has_library = false;
    for (const std::string& line : lines) {
        const std::optional<Location> place =
            place_in_sources(line.substr(0, line.find(": ")), files);
        if (!place || is_framework_file(place->file)) {
            has_library = true;
        } else if (origin_of(place->file) == Origin::student) {
            students = students.value_or(*place);
        } else {
            has_tests |= origin_of(place->file) == Origin::tests;
        }
    }
    // The student's `using namespace std;` has set the library against a name of the tests.
    if (!students && is_ambiguous && has_tests && has_library) {
        const std::size_t start = error.find('\'') + 1;
        return NameClash{error.substr(start, error.find_first_of("'(", start) - start)};
    }
    if (!students || (!has_tests && !has_library)) return std::nullopt;
    const std::string name = word_at(*students, files);
    const bool is_taken = has_tests || !tests_may_mean(name, files);
    if (name.empty() || is_keyword(name) || (is_macro && !is_taken)) return std::nullopt;
    return NameClash{name, is_taken && !name.starts_with("operator"), is_macro || !has_tests};
}

}  // namespace grader::toolchain
