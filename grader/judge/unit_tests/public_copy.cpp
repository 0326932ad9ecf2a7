#include "judge/unit_tests/public_copy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/text.hpp"
#include "judge/public_data.hpp"
#include "judge/suite_sources.hpp"
#include "spec/solutions.hpp"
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

// `MACRO(...) {...}`, with the comments above it.
struct TestBlock {
    std::string_view macro;
    std::string_view text;
    int first_line = 0;  // Of its heading, as is last_line.
    int last_line = 0;

    bool is_at(int line) const { return first_line <= line && line <= last_line; }
};

std::vector<TestBlock> test_blocks_in(std::string_view text) {
    const std::vector<Token> tokens = toolchain::tokenize(text);
    std::vector<TestBlock> blocks;
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        const std::string_view word = tokens[at].text;
        const bool is_macro = tokens[at].kind == toolchain::TokenKind::word &&
                              (contains(word, "TEST") || contains(word, "SCENARIO"));
        if (!is_macro || contains(word, "SUITE") || tokens[at + 1].text != "(") continue;
        const std::size_t body = after_brackets(tokens, at + 1);
        if (body == tokens.size() || tokens[body].text != "{") continue;
        const Token& last = tokens[after_brackets(tokens, body) - 1];
        blocks.push_back({word,
                          {at > 0 ? tokens[at - 1].text.end() : text.begin(), last.text.end()},
                          tokens[at].line,
                          tokens[body - 1].line});
    }
    return blocks;
}

// One that nothing else refers to, unlike a parameterised one or a macro of the author's.
bool is_plain_test(const TestBlock& block) {
    return contains(" TEST TEST_F TEST_CASE TEST_CASE_METHOD TEST_CASE_FIXTURE SCENARIO ",
                    fmt::format(" {} ", block.macro));
}

void blank_out_if_0(std::string& text) {
    int depth = 0;
    for (const Token& token : toolchain::tokenize(text)) {
        const std::string words = token.kind == toolchain::TokenKind::directive
                                      ? join(toolchain::words_of(token), " ")
                                      : "";
        if (depth == 0) {
            depth = words == "if 0" || words == "if false" ? 1 : 0;
            continue;
        }
        depth += depth == 1 && words.starts_with("el") ? -1 : toolchain::condition_step(token);
        if (depth > 0) toolchain::blank_out(text, token.text);
    }
}

struct Declaration {
    std::string_view name;   // The word before its first bracket, `=`, `:` or `;`, or a macro's.
    std::string_view owner;  // The word before `::name`, if there is one.
    std::string_view text;
    bool is_macro = false;
};

// Empty for anything else, and for a switch such as NDEBUG, which holds no value worth hiding.
std::string_view macro_with_value(const Token& token) {
    if (token.kind != toolchain::TokenKind::directive) return {};
    const std::vector<Token> parts = toolchain::tokenize(token.text.substr(1));
    if (parts.size() < 3 || parts[0].text != "define" ||
        (parts.size() == 3 && parts[2].text == "1"))
        return {};
    const bool is_a_setting =
        std::ranges::any_of(std::array{"_", "CATCH_", "DOCTEST_", "GTEST_", "GMOCK_"},
                            [&](const char* start) { return parts[1].text.starts_with(start); });
    return is_a_setting ? "" : parts[1].text;
}

// Those outside any class or function that declare just one name.
std::vector<Declaration> declarations_in(std::string_view text) {
    const std::vector<Token> tokens = toolchain::tokenize(text);
    std::vector<Declaration> found;
    std::size_t start = 0;
    std::string_view name;
    std::string_view owner;
    bool is_single = true;
    bool has_type_keyword = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::string_view sign = tokens[at].text;
        if (name.empty() && at > start && sign.size() == 1 && contains("([{=:;", sign)) {
            name = tokens[at - 1].text;
            const std::size_t named = at - (at > 2 && tokens[at - 2].text == "~" ? 2 : 1);
            if (named > start + 1 && tokens[named - 1].text == "::") owner = tokens[named - 2].text;
            // With no type before it, it calls a macro.
            if (named == start) is_single = false;
        }
        if (sign == "enum" || (sign == "," && !name.empty() && owner.empty())) is_single = false;
        if (const std::string_view macro = macro_with_value(tokens[at]); !macro.empty())
            found.push_back({macro, {}, sign, true});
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
        if (ends && is_single && !opens_namespace && tokens[start].text != "using")
            found.push_back(
                {name,
                 owner,
                 {start > 0 ? tokens[start - 1].text.end() : text.begin(), tokens[at].text.end()}});
        if (ends || sign == "}" || tokens[at].kind == toolchain::TokenKind::directive) {
            start = at + 1;
            name = owner = {};
            is_single = true;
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

std::size_t uses_in(const std::vector<SourceFile>& files, std::string_view word) {
    std::size_t count = 0;
    for (const SourceFile& file : files) count += uses_of(word, file.text);
    return count;
}

bool has_file(const std::vector<SourceFile>& files, const std::string& name) {
    return std::ranges::count(files, name, &SourceFile::name) > 0;
}

// What the tests are built with, and which may use what they define.
std::vector<SourceFile> students_code(const Exercise& exercise) {
    std::vector<SourceFile> files = exercise.provided;
    if (const fs::path path = spec::reference_path(exercise); fs::exists(path))
        std::ranges::copy(spec::read_solution(exercise, path), std::back_inserter(files));
    std::erase_if(files,
                  [](const SourceFile& file) { return toolchain::is_framework_file(file.name); });
    return files;
}

// The code of all public groups, from which what is hidden is taken out step by step. Until the
// last step, each byte keeps its place.
class PublicCopy {
public:
    explicit PublicCopy(const Exercise& exercise)
        : exercise_(exercise),
          hidden_(suite_code(exercise, true)),
          written_(suite_code(exercise, false)),
          files_(written_) {}

    bool is_shared(const SourceFile& file) const {
        return has_file(hidden_, file.name) && has_file(written_, file.name);
    }
    bool has_shared(const std::vector<SourceFile>& files) const {
        return std::ranges::any_of(files, [&](const SourceFile& file) { return is_shared(file); });
    }

    // Also those that no group runs, since one may be a hidden test that is switched off.
    void blank_out_tests(const SuiteContext& suite, Framework framework) {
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
                    toolchain::blank_out(file.text, block.text);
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
    std::vector<SuiteTest> shared_tests(const SuiteContext& suite, bool hidden) const {
        std::vector<SuiteTest> tests;
        for (const Group& group : exercise_.suite.groups) {
            const auto* settings = std::any_cast<TestSettings>(&group.settings);
            if (settings == nullptr || group.hidden != hidden) continue;
            const std::vector<SourceFile> files = suite_files_for(exercise_, settings->sources);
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
            {path_in_suite(exercise_, test.where.file), test.where.line, 1},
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
                                             return toolchain::defines_class(other.text, one.owner);
                                         }));
                declared[is_member ? one.owner : one.name].emplace_back(&file, one);
            }
        }
        for (const auto& [name, places] : declared) {
            if (name.empty() || toolchain::tokenize(name)[0].kind != toolchain::TokenKind::word ||
                toolchain::is_keyword(name) || name == "main")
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
            for (const auto& [file, one] : places) toolchain::blank_out(file->text, one.text);
            return true;
        }
        return false;
    }

    // Any comment may be about a hidden test, and the blanks would show how long the lines were.
    static std::string tidied(const std::string& text, const std::string& written) {
        // Without its #, a directive is lexed like any line, and so loses its comments too.
        std::string code = toolchain::without_comments(replace_all(text, "#", "@"));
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

bool is_sign_in(const Token& token, std::string_view choices) {
    return contains(choices, fmt::format(" {} ", token.text));
}

// The words of a file, in whatever form of declaration they stand.
struct Words {
    // Outside functions' bodies, brackets and values, and right before a value or a body.
    std::vector<Token> given_a_value;
    std::set<std::string_view> used;
};

Words words_in(std::string_view text) {
    Words words;
    const std::vector<Token> tokens = toolchain::tokenize(text);
    std::size_t inner_end = 0;  // Of the body or the brackets that we are in.
    bool is_value = false;
    bool is_binding = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        const Token before = at > 0 ? tokens[at - 1] : Token{.text = ";"};
        const Token after = at + 1 < tokens.size() ? tokens[at + 1] : Token{.text = ";"};
        if (token.kind == toolchain::TokenKind::directive) {
            for (const Token& part : toolchain::tokens_with_macros(token.text))
                words.used.insert(part.text);
        }
        if (at >= inner_end) {
            const bool opens_body = token.text == "{" &&
                                    (is_value || is_sign_in(before, " ) const override noexcept "));
            if (opens_body || token.text == "(") inner_end = after_brackets(tokens, at);
            is_value = !is_sign_in(token, " , ; } ") && before.text != "operator" &&
                       (is_value || token.text == "=");
            is_binding = token.text == "[" ? is_sign_in(before, " auto & && ")
                                           : is_binding && token.text != "]";
        }
        if (token.kind != toolchain::TokenKind::word) continue;
        // With no type before it, `TEST(` calls a macro. And in `Type {` only what is inside
        // counts.
        const bool is_call = after.text == "(" && (is_sign_in(before, " ; { } ) ") ||
                                                   before.kind == toolchain::TokenKind::directive);
        const bool is_type =
            after.text == "{" && is_sign_in(before, " : :: -> public enum class struct namespace ");
        if (at < inner_end || is_value || is_call || is_type ||
            !(is_binding || is_sign_in(after, " = { ( [ ; , "))) {
            words.used.insert(token.text);
        } else if (is_binding || !is_sign_in(after, " ; , ")) {
            words.given_a_value.push_back(token);
        }
    }
    return words;
}

// The line of a word to which `file` gives a value, and that only hidden code uses. Else 0.
int line_of_hidden_word(const Exercise& exercise, const SourceFile& file) {
    const std::vector<SourceFile> shown = suite_code(exercise, false);
    const std::vector<SourceFile> hidden = suite_code(exercise, true);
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
        if (!toolchain::is_keyword(word.text) && !used.contains(word.text) &&
            used_in_hiding.contains(word.text) && uses_in(students, word.text) == 0 &&
            std::ranges::none_of(students, has_it))
            return word.line;
    }
    return 0;
}

// The line of the first token that `copy` lacks.
int first_line_lost(const std::string& written, const std::string& copy) {
    const std::vector<Token> tokens = toolchain::tokenize(written);
    const auto lost = std::ranges::mismatch(tokens, toolchain::tokenize(copy),
                                            [](const Token& a, const Token& b) {
                                                return a.line == b.line && a.kind == b.kind;
                                            })
                          .in1;
    return lost == tokens.end() ? 1 : lost->line;
}

}  // namespace

std::vector<SourceFile> without_hidden_tests(const SuiteContext& suite,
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

void require_public_code(const Exercise& exercise, const Group& group, const NamedFiles& packed) {
    PublicCopy copy(exercise);
    const auto* settings = std::any_cast<TestSettings>(&group.settings);
    const std::vector<SourceFile> written = suite_code(exercise, false);
    if (!copy.has_shared(written)) return;
    const std::vector<SourceFile> kept = copy.finish(written);
    for (std::size_t index = 0; index < written.size(); ++index) {
        const std::string& name = written[index].name;
        const std::string& text = written[index].text;
        const auto file = packed.find(name.substr(toolchain::tests_prefix.size()));
        if (file == packed.end() || !copy.is_shared(written[index])) continue;
        const std::string shown =
            file->second.read() == text ? kept[index].text : file->second.read();
        // A `list` does not say where its tests are, and so not which of them are public.
        const bool is_unclear =
            settings != nullptr && settings->list && !test_blocks_in(text).empty();
        const int line = shown != text || is_unclear
                             ? first_line_lost(text, shown)
                             : line_of_hidden_word(exercise, written[index]);
        if (line == 0) continue;
        throw InputError(
            {path_in_suite(exercise, name), line},
            fmt::format(
                "the public group {} uses this file, so a handout would hold it, but it has "
                "tests or helpers that are only for hidden groups",
                group.name),
            "Split it: move what no public test needs to a new source, and name that under "
            "`sources` of the hidden groups alone. What both need can go into a header.");
    }
}

}  // namespace grader::judge
