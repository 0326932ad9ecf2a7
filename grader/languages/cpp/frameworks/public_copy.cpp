#include "languages/cpp/frameworks/public_copy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "engine/judge/public_data.hpp"
#include "engine/language/language.hpp"
#include "languages/cpp/frameworks/source_parts.hpp"
#include "languages/cpp/harness/solution_builds.hpp"
#include "languages/cpp/syntax/framework_files.hpp"
#include "languages/cpp/syntax/lexer.hpp"
#include "spec/solutions.hpp"

namespace grader::cpp {
namespace {

// One that nothing else refers to, unlike a parameterised one or a macro of the author's.
bool is_plain_test(const TestBlock& block) {
    return contains(" TEST TEST_F TEST_CASE TEST_CASE_METHOD TEST_CASE_FIXTURE SCENARIO ",
                    fmt::format(" {} ", block.macro));
}

void blank_out_if_0(std::string& text) {
    int depth = 0;
    for (const Token& token : tokenize(text)) {
        const std::string words =
            token.kind == TokenKind::directive ? join(words_of(token), " ") : "";
        if (depth == 0) {
            depth = words == "if 0" || words == "if false" ? 1 : 0;
            continue;
        }
        depth += depth == 1 && words.starts_with("el") ? -1 : condition_step(token);
        if (depth > 0) blank_out(text, token.text);
    }
}

bool has_file(const std::vector<SourceFile>& files, const std::string& name) {
    return std::ranges::count(files, name, &SourceFile::name) > 0;
}

// The code of all public groups, from which what is hidden is taken out step by step. Until the
// last step, each byte keeps its place.
class PublicCopy {
public:
    explicit PublicCopy(const Exercise& exercise)
        : exercise_(exercise),
          hidden_(judge::suite_code(exercise, true)),
          written_(judge::suite_code(exercise, false)),
          files_(written_) {}

    bool is_shared(const SourceFile& file) const {
        return has_file(hidden_, file.name) && has_file(written_, file.name);
    }
    bool has_shared(const std::vector<SourceFile>& files) const {
        return std::ranges::any_of(files, [&](const SourceFile& file) { return is_shared(file); });
    }

    // Also those that no group runs, since one may be a hidden test that is switched off.
    void blank_out_tests(const judge::SuiteContext& suite, Framework framework) {
        const std::vector<SuiteTest> hidden = shared_tests(suite, true);
        const std::vector<SuiteTest> shown = shared_tests(suite, false);
        const bool knows_lines = std::ranges::none_of(
            shown, [](const SuiteTest& test) { return test.where.file.empty(); });
        for (std::size_t index = 0; index < files_.size(); ++index) {
            SourceFile& file = files_[index];
            if (!is_shared(file)) continue;
            const std::vector<TestBlock> blocks = test_blocks_in(file.text);
            const auto is_among = [&](const std::vector<SuiteTest>& tests, const TestBlock& block) {
                return std::ranges::any_of(tests, [&](const SuiteTest& test) {
                    return test.where.file == file.name && block.is_at(test.where.line);
                });
            };
            for (const SuiteTest& test : hidden) {
                if (test.where.file == file.name) require_separable(test, blocks, shown, framework);
            }
            for (const TestBlock& block : blocks) {
                if (!is_among(shown, block) &&
                    (is_among(hidden, block) || (knows_lines && is_plain_test(block))))
                    blank_out(file.text, block.text);
            }
            if (file.text == written_[index].text) continue;
            blank_out_if_0(file.text);
            with_hidden_tests_.insert(file.name);
        }
    }

    bool had_hidden_tests() const { return !with_hidden_tests_.empty(); }

    /// `wanted`, with their copies' text.
    std::vector<SourceFile> finish(std::vector<SourceFile> wanted) {
        const std::vector<SourceFile> students = students_code(exercise_);
        while (blank_out_an_orphan(students)) continue;
        for (std::size_t index = 0; index < files_.size(); ++index) {
            const auto file = std::ranges::find(wanted, files_[index].name, &SourceFile::name);
            if (file != wanted.end() && files_[index].text != written_[index].text)
                file->text = tidied(files_[index].text, written_[index].text);
        }
        return wanted;
    }

private:
    std::vector<SuiteTest> shared_tests(const judge::SuiteContext& suite, bool hidden) const {
        std::vector<SuiteTest> tests;
        for (const Group& group : exercise_.suite.groups) {
            const auto* settings = std::any_cast<TestSettings>(&group.settings);
            if (settings == nullptr || group.hidden != hidden) continue;
            const std::vector<SourceFile> files =
                harnesses_part().suite_files(exercise_, settings->sources);
            if (has_shared(files))
                std::ranges::copy(make_test_programs(suite, *settings, files).tests,
                                  std::back_inserter(tests));
        }
        return tests;
    }

    void require_separable(const SuiteTest& test, const std::vector<TestBlock>& blocks,
                           const std::vector<SuiteTest>& shown, Framework framework) const {
        bool shares_its_line = false;
        for (const SuiteTest& other : shown) {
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

    // A table, function, fixture or macro that only hidden code uses. False if none is left.
    bool blank_out_an_orphan(const std::vector<SourceFile>& students) {
        // A function may be declared in one file and defined in another.
        std::map<std::string_view, std::vector<std::pair<SourceFile*, Declaration>>> declared;
        for (SourceFile& file : files_) {
            if (!is_shared(file)) continue;
            for (const Declaration& one : declarations_in(file.text)) {
                const bool is_member =
                    one.owner == ">" || (!one.owner.empty() &&
                                         std::ranges::any_of(files_, [&](const SourceFile& other) {
                                             return defines_class(other.text, one.owner);
                                         }));
                declared[is_member ? one.owner : one.name].emplace_back(&file, one);
            }
        }
        for (const auto& [name, places] : declared) {
            if (name.empty() || tokenize(name)[0].kind != TokenKind::word || is_keyword(name) ||
                name == "main")
                continue;
            std::size_t own = 0;
            for (const auto& [file, one] : places) own += uses_of(name, one.text);
            if (uses_in(files_, name) > own) continue;
            const auto& [first_file, first] = places[0];
            // A macro in small letters may stand in for a function that a student calls.
            const bool is_unused_constant =
                first.is_macro && with_hidden_tests_.contains(first_file->name) &&
                std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
            if (!is_unused_constant && uses_in(hidden_, name) <= own) continue;
            if ((first.is_macro || !had_hidden_tests()) && uses_in(students, name) > 0) continue;
            for (const auto& [file, one] : places) blank_out(file->text, one.text);
            return true;
        }
        return false;
    }

    // Any comment may be about a hidden test, and the blanks would show how long the lines were.
    static std::string tidied(const std::string& text, const std::string& written) {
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

    const Exercise& exercise_;
    std::vector<SourceFile> hidden_;
    std::vector<SourceFile> written_;
    std::vector<SourceFile> files_;  // In the order of written_.
    std::set<std::string> with_hidden_tests_;
};

}  // namespace

std::vector<SourceFile> students_code(const Exercise& exercise) {
    std::vector<SourceFile> files = exercise.provided;
    if (const fs::path path = spec::reference_path(exercise); fs::exists(path))
        std::ranges::copy(spec::read_solution(exercise, path), std::back_inserter(files));
    std::erase_if(files, [](const SourceFile& file) { return is_framework_file(file.name); });
    return files;
}

std::vector<SourceFile> without_hidden_helpers(const Exercise& exercise) {
    return PublicCopy(exercise).finish(judge::suite_code(exercise, false));
}

std::vector<SourceFile> without_hidden_tests(const judge::SuiteContext& suite,
                                             const TestSettings& settings,
                                             std::vector<SourceFile> files) {
    PublicCopy copy(suite.tools.exercise());
    if (!copy.has_shared(files)) return files;
    copy.blank_out_tests(suite, settings.framework);
    std::vector<SourceFile> kept = copy.finish(files);
    if (copy.had_hidden_tests() || hash_of_sources(kept) == hash_of_sources(files)) return kept;
    try {
        make_test_programs(suite, settings, kept);
        return kept;
    } catch (const InputError&) {
        return files;  // The public tests need a helper that they never name.
    }
}

}  // namespace grader::cpp
