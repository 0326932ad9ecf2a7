#include "languages/cpp/frameworks/public_code.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "engine/judge/public_data.hpp"
#include "languages/cpp/frameworks/public_copy.hpp"
#include "languages/cpp/frameworks/source_parts.hpp"

namespace grader::cpp {
namespace {

// The line of a word to which `file` gives a value, and that only hidden code uses. Else 0.
int line_of_hidden_word(const Exercise& exercise, const SourceFile& file) {
    const std::vector<SourceFile> shown = judge::suite_code(exercise, false);
    const std::vector<SourceFile> hidden = judge::suite_code(exercise, true);
    const std::vector<SourceFile> students = students_code(exercise);
    std::set<std::string_view> used = {"SetUp", "TearDown", "SetUpTestSuite", "TearDownTestSuite",
                                       "PrintTo"};  // By the framework.
    for (const SourceFile& one : shown) used.merge(words_in(one.text).used);
    std::set<std::string_view> used_in_hiding;
    for (const SourceFile& one : hidden) used_in_hiding.merge(words_in(one.text).used);
    for (const Token& word : words_in(file.text).given_a_value) {
        const auto has_it = [&](const SourceFile& one) {
            return contains(one.text, std::string(word.text) + "(");
        };
        if (!is_keyword(word.text) && !used.contains(word.text) &&
            used_in_hiding.contains(word.text) && uses_in(students, word.text) == 0 &&
            std::ranges::none_of(students, has_it))
            return word.line;
    }
    return 0;
}

// The line of the first token that `copy` lacks.
int first_line_lost(const std::string& written, const std::string& copy) {
    const std::vector<Token> tokens = tokenize(written);
    const auto lost =
        std::ranges::mismatch(tokens, tokenize(copy), [](const Token& a, const Token& b) {
            return a.line == b.line && a.kind == b.kind;
        }).in1;
    return lost == tokens.end() ? 1 : lost->line;
}

}  // namespace

void require_public_code(const Exercise& exercise, const Group& group, const NamedFiles& packed,
                         bool lists_tests) {
    const std::vector<SourceFile> written = judge::suite_code(exercise, false);
    const std::vector<SourceFile> hidden = judge::suite_code(exercise, true);
    const std::vector<SourceFile> kept = without_hidden_helpers(exercise);
    for (std::size_t index = 0; index < written.size(); ++index) {
        const std::string& name = written[index].name;
        const std::string& text = written[index].text;
        const auto file = packed.find(name.substr(tests_prefix.size()));
        if (file == packed.end() || std::ranges::count(hidden, name, &SourceFile::name) == 0)
            continue;
        const std::string shown =
            file->second.read() == text ? kept[index].text : file->second.read();
        // A `list` does not say where its tests are, and so not which of them are public.
        const bool is_unclear = lists_tests && !test_blocks_in(text).empty();
        const int line = shown != text || is_unclear
                             ? first_line_lost(text, shown)
                             : line_of_hidden_word(exercise, written[index]);
        if (line == 0) continue;
        throw InputError(
            {judge::path_in_suite(exercise, name), line},
            fmt::format(
                "the public group {} uses this file, so a handout would hold it, but it has "
                "tests or helpers that are only for hidden groups",
                group.name),
            "Split it: move what no public test needs to a new source, and name that under "
            "`sources` of the hidden groups alone. What both need can go into a header.");
    }
}

}  // namespace grader::cpp
