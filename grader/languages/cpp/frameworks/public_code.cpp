#include "languages/cpp/frameworks/public_code.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "engine/judge/public_data.hpp"
#include "languages/cpp/frameworks/source_parts.hpp"
#include "languages/cpp/frameworks/test_programs.hpp"
#include "languages/cpp/harness/solution_builds.hpp"
#include "languages/cpp/syntax/framework_files.hpp"
#include "spec/solutions.hpp"

namespace grader::cpp {
namespace {

bool has_file(const std::vector<SourceFile>& files, const std::string& name) {
    return std::ranges::count(files, name, &SourceFile::name) > 0;
}

std::size_t uses_in(const std::vector<SourceFile>& files, std::string_view word) {
    std::size_t count = 0;
    for (const SourceFile& file : files) count += uses_of(word, file.text);
    return count;
}

void blank_out_if_0(std::string& text) {
    int depth = 0;
    for (const Token& token : tokenize(text)) {
        const std::string words = join(words_of(token), " ");
        if (depth > 0) depth += depth == 1 && words.starts_with("el") ? -1 : condition_step(token);
        if (depth > 0) blank_out(text, token.text);
        if (depth == 0 && (words == "if 0" || words == "if false")) depth = 1;
    }
}

// Any comment may be about a hidden test, and the blanks would show how long the lines were.
std::string tidied(const std::string& text, const std::string& written) {
    // Without its #, a directive is lexed like any line, and so loses its comments too.
    std::string code = without_comments(replace_all(text, "#", "@"));
    for (std::size_t at = 0; at < code.size(); ++at) {
        if (code[at] == '@') code[at] = text[at];
    }
    std::vector<std::string> lines = split(code, '\n');
    // A line that was blank before may be part of a raw string.
    const std::vector<std::string> before = split(written, '\n');
    for (std::size_t line = 0; line < lines.size(); ++line) {
        if (trim(lines[line]).empty() && lines[line] != before.at(line)) lines[line].clear();
    }
    return join(lines, "\n");
}

// The code of all public groups, from which what is hidden is taken out step by step. Each byte
// keeps its place.
class PublicCopy {
public:
    explicit PublicCopy(const Exercise& exercise)
        : exercise_(exercise),
          hidden_(judge::suite_code(exercise, true)),
          written_(judge::suite_code(exercise, false)),
          files_(written_) {}

    bool is_shared(const std::string& name) const {
        return has_file(hidden_, name) && has_file(written_, name);
    }
    bool has_shared(const std::vector<SourceFile>& files) const {
        return std::ranges::any_of(files, [&](auto& file) { return is_shared(file.name); });
    }
    const std::vector<SourceFile>& written() const { return written_; }
    bool had_hidden_tests() const { return !with_hidden_tests_.empty(); }

    // Also those that no group runs, since one may be a hidden test that is switched off.
    void blank_out_tests(const judge::SuiteContext& suite, Framework framework) {
        const std::vector<UnitTest> hidden = shared_tests(suite, true);
        const std::vector<UnitTest> shown = shared_tests(suite, false);
        const bool knows_lines = std::ranges::none_of(
            shown, [](const UnitTest& test) { return test.where.file.empty(); });
        for (SourceFile& file : files_) {
            if (!is_shared(file.name)) continue;
            const std::vector<TestBlock> blocks = test_blocks_in(file.text);
            for (const UnitTest& test : hidden) {
                if (test.where.file == file.name) require_separable(test, blocks, shown, framework);
            }
            for (const TestBlock& block : blocks) {
                const auto is_it = [&](const UnitTest& test) {
                    return test.where.file == file.name && block.is_at(test.where.line);
                };
                // Nothing else refers to it, as may to a parameterised one or an author's macro.
                const bool is_plain =
                    is_among(block.macro,
                             "TEST TEST_F TEST_CASE TEST_CASE_METHOD TEST_CASE_FIXTURE SCENARIO");
                if (std::ranges::any_of(shown, is_it) ||
                    (std::ranges::none_of(hidden, is_it) && !(knows_lines && is_plain)))
                    continue;
                blank_out(file.text, block.text);
                with_hidden_tests_.insert(file.name);
            }
            if (with_hidden_tests_.contains(file.name)) blank_out_if_0(file.text);
        }
    }

    // The tables, functions, fixtures and macros that only hidden code uses.
    void blank_out_helpers() {
        students_ = exercise_.provided;
        if (const fs::path path = spec::reference_path(exercise_); fs::exists(path))
            std::ranges::copy(spec::read_solution(exercise_, path), std::back_inserter(students_));
        std::erase_if(students_, [](auto& file) { return is_framework_file(file.name); });
        while (blank_out_a_helper()) continue;
    }

    std::string text_for(const SourceFile& file) const {
        const auto copy = std::ranges::find(files_, file.name, &SourceFile::name);
        return copy == files_.end() || copy->text == file.text ? file.text
                                                               : tidied(copy->text, file.text);
    }

    // The line of a name to which the file gives a value, and that only hidden code uses. Else 0.
    // It may share its declaration with a public name, so that no blank could take its place.
    int line_of_hidden_value(const SourceFile& file) const {
        std::set<std::string_view> secret;
        for (const SourceFile& one : hidden_) secret.merge(parts_of(one.text).used);
        for (const SourceFile& one : written_) {
            for (const std::string_view word : parts_of(one.text).used) secret.erase(word);
        }
        for (const Token& name : parts_of(file.text).given_a_value) {
            const auto calls_it = [&](const SourceFile& one) {
                return contains(one.text, std::string(name.text) + "(");
            };
            if (secret.contains(name.text) && uses_in(students_, name.text) == 0 &&
                !is_among(name.text, "SetUp TearDown SetUpTestSuite TearDownTestSuite PrintTo") &&
                std::ranges::none_of(students_, calls_it))
                return name.line;
        }
        return 0;
    }

private:
    std::vector<UnitTest> shared_tests(const judge::SuiteContext& suite, bool hidden) const {
        std::vector<UnitTest> tests;
        for (const Group& group : exercise_.suite.groups) {
            const auto* settings = std::any_cast<TestSettings>(&group.settings);
            if (settings == nullptr || group.hidden != hidden) continue;
            const auto files = harnesses_part().suite_files(exercise_, settings->sources);
            if (has_shared(files))
                std::ranges::copy(make_test_programs(suite, *settings, files).tests,
                                  std::back_inserter(tests));
        }
        return tests;
    }

    void require_separable(const UnitTest& test, const std::vector<TestBlock>& blocks,
                           const std::vector<UnitTest>& shown, Framework framework) const {
        bool shares_its_line = false;
        for (const UnitTest& other : shown) {
            if (other.where.file != test.where.file || other.where.line != test.where.line)
                continue;
            if (other.name == test.name) return;  // It is public too.
            shares_its_line = true;
        }
        // The values of a parameterised test stand elsewhere.
        const bool has_parameters = framework == Framework::gtest && contains(test.name, "/");
        const auto is_its = [&](const TestBlock& block) { return block.is_at(test.where.line); };
        if (std::ranges::count_if(blocks, is_its) == 1 && !shares_its_line && !has_parameters)
            return;
        throw InputError(
            {judge::path_in_suite(exercise_, test.where.file), test.where.line, 1},
            fmt::format("the hidden test {} cannot be taken out of this file, which a public "
                        "group uses",
                        printable_line(test.name)),
            "Move it to a source that only hidden groups use.");
    }

    // False if none is left.
    bool blank_out_a_helper() {
        // A function may be declared in one file and defined in another.
        std::map<std::string_view, std::vector<std::pair<SourceFile*, Declaration>>> declared;
        for (SourceFile& file : files_) {
            if (!is_shared(file.name)) continue;
            for (Declaration& one : parts_of(file.text).declarations) {
                const auto is_owner = [&](auto& other) {
                    return defines_class(other.text, one.owner);
                };
                if (one.owner == ">" ||
                    (!one.owner.empty() && std::ranges::any_of(files_, is_owner)))
                    one.names = {one.owner};
                for (const std::string_view name : one.names)
                    declared[name].emplace_back(&file, one);
            }
        }
        std::set<std::string_view> unused;  // By public code.
        std::vector<std::string_view> secret;
        for (const auto& [name, places] : declared) {
            std::size_t own = 0;
            for (const auto& [file, one] : places) own += uses_of(name, one.text);
            const auto& [file, first] = places[0];
            if (is_among(name, "> operator main") || uses_in(files_, name) > own ||
                ((first.is_macro || !had_hidden_tests()) && uses_in(students_, name) > 0))
                continue;
            unused.insert(name);
            // A macro in small letters may stand in for a function that a student calls.
            const bool is_constant =
                first.is_macro && with_hidden_tests_.contains(file->name) &&
                std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
            if (is_constant || uses_in(hidden_, name) > own) secret.push_back(name);
        }
        const auto can_go = [&](const auto& place) {
            return std::ranges::all_of(place.second.names,
                                       [&](auto name) { return unused.contains(name); });
        };
        for (const std::string_view name : secret) {
            const auto& places = declared.at(name);
            if (!std::ranges::all_of(places, can_go)) continue;
            for (const auto& [file, one] : places) blank_out(file->text, one.text);
            return true;
        }
        return false;
    }

    const Exercise& exercise_;
    std::vector<SourceFile> hidden_;
    std::vector<SourceFile> written_;
    std::vector<SourceFile> files_;
    std::vector<SourceFile> students_;  // What the tests are built with, and may use their names.
    std::set<std::string> with_hidden_tests_;
};

// The line of the first token that `copy` lacks.
int first_line_lost(const std::string& written, const std::string& copy) {
    const std::vector<Token> tokens = tokenize(written);
    const auto place = [](const Token& token) { return std::pair(token.line, token.kind); };
    const auto lost = std::ranges::mismatch(tokens, tokenize(copy), {}, place, place).in1;
    return lost == tokens.end() ? 1 : lost->line;
}

}  // namespace

std::vector<SourceFile> without_hidden_tests(const judge::SuiteContext& suite,
                                             const TestSettings& settings,
                                             std::vector<SourceFile> files) {
    PublicCopy copy(suite.tools.exercise());
    if (!copy.has_shared(files)) return files;
    copy.blank_out_tests(suite, settings.framework);
    copy.blank_out_helpers();
    std::vector<SourceFile> kept = files;
    for (SourceFile& file : kept) file.text = copy.text_for(file);
    if (copy.had_hidden_tests() || hash_of_sources(kept) == hash_of_sources(files)) return kept;
    try {
        make_test_programs(suite, settings, kept);
        return kept;
    } catch (const InputError&) {
        return files;  // The public tests need a helper that they never name.
    }
}

void require_public_code(const Exercise& exercise, const Group& group, const NamedFiles& packed) {
    const auto* settings = std::any_cast<TestSettings>(&group.settings);
    PublicCopy copy(exercise);
    copy.blank_out_helpers();
    for (const SourceFile& file : copy.written()) {
        const auto found = packed.find(file.name.substr(tests_prefix.size()));
        if (found == packed.end() || !copy.is_shared(file.name)) continue;
        const std::string shown =
            found->second.read() == file.text ? copy.text_for(file) : found->second.read();
        // A `list` does not say where its tests are, and so not which of them are public.
        const bool is_unclear =
            settings != nullptr && settings->list && !test_blocks_in(file.text).empty();
        const int line = shown != file.text || is_unclear ? first_line_lost(file.text, shown)
                                                          : copy.line_of_hidden_value(file);
        if (line == 0) continue;
        throw InputError(
            {judge::path_in_suite(exercise, file.name), line},
            fmt::format("the public group {} uses this file, so a handout would hold it, but it "
                        "has tests or helpers that are only for hidden groups",
                        group.name),
            "Split it: move what no public test needs to a new source, and name that under "
            "`sources` of the hidden groups alone. What both need can go into a header.");
    }
}

}  // namespace grader::cpp
