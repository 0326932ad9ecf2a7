#include "toolchain/harness/macro_guard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "toolchain/source/framework_files.hpp"
#include "toolchain/source/lexer.hpp"

namespace grader::toolchain {
namespace {

using Names = std::set<std::string>;

// The words of each directive, however its `#` is spelled.
std::vector<std::vector<std::string>> directives_in(const std::string& text) {
    const std::string plain = replace_all(replace_all(text, "%:", "#"), "?\?=", "#");
    std::vector<std::vector<std::string>> directives;
    for (const Token& token : tokenize(plain)) {
        if (token.kind != TokenKind::directive) continue;
        if (std::vector<std::string> words = words_of(token); words.size() > 1)
            directives.push_back(std::move(words));
    }
    return directives;
}

// Empty if the file has none.
std::string include_guard_of(const std::string& text) {
    auto directives = directives_in(text);
    std::erase(directives, std::vector<std::string>{"pragma", "once"});
    if (directives.size() < 2 || !directives[0][0].starts_with("if") ||
        directives[1][0] != "define" || directives[1].size() > 3)
        return {};
    const std::string& name = directives[1][1];
    const bool has_no_meaning = directives[1].size() == 2 || contains(name, "_H");
    return has_no_meaning && std::ranges::count(directives[0], name) > 0 ? name : "";
}

class MacroGuard {
public:
    MacroGuard(BuildSteps& steps, Unit unit, const StepSettings& settings)
        : unit_(std::move(unit)) {
        for (const StagedFile& file : unit_.files) {
            if (file.origin != Origin::student && !is_framework_file(file.path)) read_tests(file);
        }
        for (StagedFile& file : unit_.files) {
            if (file.origin == Origin::student) read_solution(file);
        }
        if (std::ranges::none_of(macros_, [&](auto& macro) { return used_.contains(macro.first); }))
            return;
        read_libraries(steps, settings);
        for (const std::string& name : asked_) supply(name);
    }

    // The unit, in which a file of our own stands for each #include of a student's file.
    Unit guarded() const {
        Unit unit = unit_;
        std::string before;
        std::string after;
        for (const auto& [name, body] : macros_) {
            if (supplied_.contains(name)) continue;
            before += entering(name);
            after += leaving(name);
        }
        if (before.empty()) return unit;
        if (used_.contains("assert") && !defined_.contains("assert") &&
            (macros_.contains("NDEBUG") || macros_.contains("assert")))
            after += "#include <assert.h>\n";
        for (std::size_t file = 0; file < unit_.files.size(); ++file) {
            if (unit_.files[file].origin != Origin::student)
                wrap_includes(unit, file, before, after);
        }
        return unit;
    }

    // Lets through the macros that a failed compile missed. False if there are none.
    bool supply_missed(const std::string& log) {
        const std::size_t known = supplied_.size();
        const std::vector<std::string> lines = split_lines(log);
        // An error names what it misses, or else its line does, as in `DECLARE_LIST(int);`.
        for (const bool is_by_line : {false, true}) {
            for (std::size_t at = 0; at + 1 < lines.size(); ++at) {
                if (lines[at].starts_with(' ') || !contains(lines[at], "error: ")) continue;
                for (const auto& [name, body] : macros_) {
                    if (!defined_.contains(name) && !library_.empty() &&
                        (is_by_line ? mentions(lines[at + 1], name)
                                    : contains(lines[at], "'" + name + "'")))
                        supply(name);
                }
            }
            if (supplied_.size() > known) return true;
        }
        return false;
    }

private:
    void read_tests(const StagedFile& file) {
        std::string_view previous;
        for (const Token& token : tokens_with_macros(file.text)) {
            if (token.kind == TokenKind::word) used_.emplace(token.text);
            if (previous == "." || previous == "->" || previous == "::")
                members_.emplace(token.text);
            previous = token.text;
        }
        for (const std::vector<std::string>& words : directives_in(file.text)) {
            if (words[0] == "define") defined_.insert(words[1]);
            if (words[0].starts_with("if") || words[0] == "elif")
                asked_.insert(words.begin() + 1, words.end());
        }
        if (file.origin == Origin::tests) guards_[include_guard_of(file.text)] = file.text;
        if (used_.contains("assert")) used_.insert("NDEBUG");
    }

    void read_solution(StagedFile& file) {
        std::string guard = include_guard_of(file.text);
        // With the guard of another header, one of the two would be skipped.
        const auto rival = guard.empty() ? guards_.end() : guards_.find(guard);
        if (rival != guards_.end() && split_words(rival->second) != split_words(file.text)) {
            file.text = with_word_lengthened(file.text, guard, "_OF_SOLUTION");
            guard += "_OF_SOLUTION";
        }
        const bool is_harmless =
            rival != guards_.end() || (contains(guard, "_H") && !used_.contains(guard));
        for (const std::vector<std::string>& words : directives_in(file.text)) {
            const std::string& name = words[1];
            // The library has to be set up in one way throughout.
            if ((words[0] != "define" && words[0] != "undef") || name.starts_with("_GLIBCXX") ||
                (name == guard && is_harmless))
                continue;
            macros_[name].insert(words.begin() + 2, words.end());
        }
    }

    // The preprocessor lists what is defined where the student's files are empty.
    void read_libraries(BuildSteps& steps, StepSettings settings) {
        Unit alone = unit_;
        for (StagedFile& file : alone.files) {
            if (file.origin == Origin::student) file.text.clear();
            if (!is_framework_file(file.path)) file.text = without_errors(std::move(file.text));
        }
        alone.leading_includes.clear();
        settings.own_options = {"-E", "-dM"};
        const StepResult& listed = steps.compile_once(alone, settings);
        for (std::string& line : split_lines(listed.product ? listed.product->read() : "")) {
            constexpr std::size_t start = std::string_view("#define ").size();
            if (line.size() <= start) continue;
            std::string name = line.substr(start, line.find_first_of(" (", start) - start);
            if (!defined_.contains(name)) library_.emplace(std::move(name), std::move(line));
        }
    }

    // Such as the one that follows `#ifndef CAPACITY`.
    static std::string without_errors(std::string text) {
        for (const Token& token : tokenize(text)) {
            if (token.kind == TokenKind::directive &&
                trim(token.text.substr(1)).starts_with("error"))
                blank_out(text, token.text);
        }
        return text;
    }

    void supply(const std::string& name) {
        if (!macros_.contains(name) || is_keyword(name) || name == "NDEBUG" ||
            members_.contains(name) || guards_.contains(name) || library_.contains(name) ||
            !supplied_.insert(name).second)
            return;
        for (const std::string& part : macros_.at(name)) {
            if (!used_.contains(part)) supply(part);
        }
    }

    // A macro that the tests have is saved. Otherwise the student's comes back, if an earlier file
    // of theirs defined it.
    static std::string entering(const std::string& name) {
        return fmt::format(R"(#ifdef {0}
#pragma push_macro("{0}")
#define GRADER_HAD_{0}
#elif defined GRADER_KEPT_{0}
#pragma pop_macro("{0}")
#undef GRADER_KEPT_{0}
#endif
)",
                           name);
    }

    // A library that the student included first is not read again, so its macro is defined here.
    std::string leaving(const std::string& name) const {
        const bool is_librarys =
            used_.contains(name) && library_.contains(name) && name != "assert";
        return fmt::format(R"(#ifdef GRADER_HAD_{0}
#pragma pop_macro("{0}")
#undef GRADER_HAD_{0}
#else
#ifdef {0}
#pragma push_macro("{0}")
#undef {0}
#define GRADER_KEPT_{0}
#endif
{1}
#endif
)",
                           name, is_librarys ? library_.at(name) : "");
    }

    bool is_students(const Include& include, const fs::path& folder) const {
        const std::string beside = (folder / include.name).lexically_normal();
        return std::ranges::any_of(unit_.files, [&](const StagedFile& file) {
            return file.origin == Origin::student &&
                   (include.form == Include::Form::quoted
                        ? file.path == beside
                        : file.path.ends_with(fmt::format("/{}", include.name)));
        });
    }

    // A provided header that a student's file includes may include another of theirs in turn.
    void wrap_includes(Unit& unit, std::size_t file, const std::string& before,
                       const std::string& after) const {
        const StagedFile& original = unit_.files[file];
        const fs::path folder = fs::path(original.path).parent_path();
        std::string text;
        std::size_t copied = 0;
        for (const Token& token : tokenize(original.text)) {
            if (token.kind != TokenKind::directive) continue;
            const std::vector<Include> includes = includes_in(token.text);
            if (includes.empty() || !is_students(includes[0], folder)) continue;
            const std::string name = fmt::format("grader-macros-{}.h", unit.files.size());
            const std::string line =
                fmt::format("#line {} \"{}\"\n{}\n", token.line, original.path, token.text);
            unit.files.push_back(
                {folder / name,
                 fmt::format("#ifdef GRADER_IN_SOLUTION\n{0}#else\n#define GRADER_IN_SOLUTION\n"
                             "{1}{0}#undef GRADER_IN_SOLUTION\n{2}#endif\n",
                             line, before, after)});
            const auto start = static_cast<std::size_t>(token.text.data() - original.text.data());
            text += fmt::format("{}#include \"{}\"", original.text.substr(copied, start - copied),
                                name);
            text.append(static_cast<std::size_t>(std::ranges::count(token.text, '\n')), '\n');
            copied = start + token.text.size();
        }
        unit.files[file].text = text + original.text.substr(copied);
    }

    Unit unit_;
    // Of the instructor's files: every word, those after `.`, `->` or `::`, those that an #if asks
    // about, their macros, and the text of each header by its guard.
    Names used_;
    Names members_;
    Names asked_;
    Names defined_;
    std::map<std::string, std::string> guards_;
    std::map<std::string, std::string> library_;  // Each macro's #define line, where it matters.
    std::map<std::string, Names> macros_;         // The student's, with the words of their bodies.
    Names supplied_;
};

}  // namespace

StepResult compile_guarded(BuildSteps& steps, const CompileStep& compile, Unit unit,
                           const StepSettings& settings) {
    MacroGuard guard(steps, std::move(unit), settings);
    StepResult result = compile(guard.guarded(), settings);
    while (!result.product && guard.supply_missed(result.log))
        result = compile(guard.guarded(), settings);
    return result;
}

}  // namespace grader::toolchain
