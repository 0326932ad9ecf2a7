#include "tools/authoring/pack/public_code.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "engine/judge/public_data.hpp"
#include "engine/judge/unit_tests/public_copy.hpp"
#include "engine/judge/unit_tests/source_parts.hpp"

namespace grader::authoring {
namespace {

// The line of a word to which `file` gives a value, and that only hidden code uses. Else 0.
int line_of_hidden_word(const Exercise& exercise, const SourceFile& file) {
    const std::vector<SourceFile> shown = judge::suite_code(exercise, false);
    const std::vector<SourceFile> hidden = judge::suite_code(exercise, true);
    const std::vector<SourceFile> students = judge::students_code(exercise);
    std::set<std::string_view> used = {"SetUp", "TearDown", "SetUpTestSuite", "TearDownTestSuite",
                                       "PrintTo"};  // By the framework.
    for (const SourceFile& one : shown) used.merge(judge::words_in(one.text).used);
    std::set<std::string_view> used_in_hiding;
    for (const SourceFile& one : hidden) used_in_hiding.merge(judge::words_in(one.text).used);
    for (const cpp::Token& word : judge::words_in(file.text).given_a_value) {
        const auto has_it = [&](const SourceFile& one) {
            return contains(one.text, std::string(word.text) + "(");
        };
        if (!cpp::is_keyword(word.text) && !used.contains(word.text) &&
            used_in_hiding.contains(word.text) && judge::uses_in(students, word.text) == 0 &&
            std::ranges::none_of(students, has_it))
            return word.line;
    }
    return 0;
}

// The line of the first token that `copy` lacks.
int first_line_lost(const std::string& written, const std::string& copy) {
    const std::vector<cpp::Token> tokens = cpp::tokenize(written);
    const auto lost = std::ranges::mismatch(tokens, cpp::tokenize(copy),
                                            [](const cpp::Token& a, const cpp::Token& b) {
                                                return a.line == b.line && a.kind == b.kind;
                                            })
                          .in1;
    return lost == tokens.end() ? 1 : lost->line;
}

}  // namespace

void require_public_code(const Exercise& exercise, const Group& group,
                         const judge::NamedFiles& packed) {
    const auto* settings = std::any_cast<judge::TestSettings>(&group.settings);
    const std::vector<SourceFile> written = judge::suite_code(exercise, false);
    const std::vector<SourceFile> hidden = judge::suite_code(exercise, true);
    const std::vector<SourceFile> kept = judge::without_hidden_helpers(exercise);
    for (std::size_t index = 0; index < written.size(); ++index) {
        const std::string& name = written[index].name;
        const std::string& text = written[index].text;
        const auto file = packed.find(name.substr(cpp::tests_prefix.size()));
        if (file == packed.end() || std::ranges::count(hidden, name, &SourceFile::name) == 0)
            continue;
        const std::string shown =
            file->second.read() == text ? kept[index].text : file->second.read();
        // A `list` does not say where its tests are, and so not which of them are public.
        const bool is_unclear =
            settings != nullptr && settings->list && !judge::test_blocks_in(text).empty();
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

}  // namespace grader::authoring
