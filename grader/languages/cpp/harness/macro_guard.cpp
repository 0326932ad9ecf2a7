#include "languages/cpp/harness/macro_guard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "languages/cpp/harness/name_clash.hpp"
#include "languages/cpp/syntax/framework_files.hpp"
#include "languages/cpp/syntax/lexer.hpp"

namespace grader::cpp {
namespace {

using Names = std::set<std::string>;

// Before and after a student's file. A macro that the tests have is saved. Otherwise the student's
// comes back, if an earlier file of theirs defined it.
constexpr const char* entering = R"(#ifdef {0}
#pragma push_macro("{0}")
#define GRADER_HAD_{0}
#elif defined GRADER_KEPT_{0}
#pragma pop_macro("{0}")
#undef GRADER_KEPT_{0}
#endif
)";
constexpr const char* leaving = R"(#ifdef GRADER_HAD_{0}
#pragma pop_macro("{0}")
#undef GRADER_HAD_{0}
#elif defined {0}
#pragma push_macro("{0}")
#undef {0}
#define GRADER_KEPT_{0}
#endif
)";

// The words of each directive, however its `#` is spelled.
std::vector<std::vector<std::string>> directives_in(const std::string& text) {
    const std::string plain = replace_all(replace_all(text, "%:", "#"), "?\?=", "#");
    std::vector<std::vector<std::string>> directives;
    for (const Token& token : tokenize(plain)) {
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
    MacroGuard(Toolchain& toolchain, Unit unit, const StepSettings& settings)
        : unit_(std::move(unit)) {
        for (const StagedFile& file : unit_.files) {
            if (file.origin != Origin::student && !is_framework_file(file.path)) read_tests(file);
        }
        for (StagedFile& file : unit_.files) {
            if (file.origin == Origin::student) read_solution(file);
        }
        if (macros_.empty()) return;
        read_others(toolchain, settings);
        if (macros_.contains("NDEBUG") || macros_.contains("assert")) keep_assertions();
        for (const std::string& name : asked_) supply(name);
    }

    // The unit, in which a file of our own stands for each #include of a student's file.
    Unit guarded() const {
        Unit unit = unit_;
        std::string before;
        std::string after;
        for (const auto& [name, body] : macros_) {
            if (supplied_.contains(name)) continue;
            // A header that the student included first is not read again, so this defines its
            // macro.
            if (const auto known = others_.find(name); known != others_.end()) {
                after += fmt::format("#undef {}\n{}\n", name, known->second);
                continue;
            }
            before += fmt::format(entering, name);
            after += fmt::format(leaving, name);
        }
        for (std::size_t file = 0; file < unit_.files.size() && !after.empty(); ++file) {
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
                    if (is_by_line ? mentions(lines[at + 1], name)
                                   : contains(lines[at], "'" + name + "'"))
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
            if (words[0] == "define")
                (file.origin == Origin::tests ? defined_ : provided_).insert(words[1]);
            if (words[0].starts_with("if") || words[0] == "elif")
                asked_.insert(words.begin() + 1, words.end());
        }
        if (file.origin == Origin::tests) guards_[include_guard_of(file.text)] = file.text;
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
        own_guards_.insert(guard);
    }

    // assert() changes with NDEBUG at each #include, even within a student's file that includes a
    // provided one. So the instructor's files get one of their own.
    void keep_assertions() {
        others_.erase("assert");
        for (const Names* own : {&defined_, &provided_}) {
            if (own->contains("assert") || own->contains("NDEBUG")) return;
        }
        unit_ =
            unit_.edited({"grader-assert.h", std::string(asset("cpp/assert.h"))}, [](auto& file) {
                const bool stays = file.origin == Origin::student || is_framework_file(file.path);
                return stays ? file.text
                             : replace_all(with_word_lengthened(file.text, "assert", "@"),
                                           "assert@", "as5ert");
            });
    }

    // The preprocessor lists what is defined where the student's files only include others.
    void read_others(Toolchain& toolchain, StepSettings settings) {
        Unit alone = unit_;
        for (StagedFile& file : alone.files) {
            if (!is_framework_file(file.path)) file.text = skeleton_of(file);
        }
        alone.leading_includes.clear();
        settings.own_options = {"-E", "-dM"};
        const StepResult listed = toolchain.compile_once(alone, settings);
        for (std::string& line : split_lines(listed.product ? listed.product->read() : "")) {
            constexpr std::size_t start = std::string_view("#define ").size();
            if (line.size() <= start) continue;
            std::string name = line.substr(start, line.find_first_of(" (", start) - start);
            // With `#ifndef`, a provided header offers a default.
            const bool is_default = provided_.contains(name) && asked_.contains(name) &&
                                    !line.substr(start + name.size()).starts_with('(');
            if (!defined_.contains(name) && !own_guards_.contains(name) && !is_default)
                others_.emplace(std::move(name), std::move(line));
        }
    }

    // Its directives, without #error and the student's macros.
    std::string skeleton_of(const StagedFile& file) const {
        std::string text;
        for (const Token& token : tokenize(file.text)) {
            const std::vector<std::string> words = words_of(token);
            const bool is_students_macro = file.origin == Origin::student && words.size() > 1 &&
                                           (words[0] == "define" || words[0] == "undef") &&
                                           !own_guards_.contains(words[1]);
            if (!words.empty() && words[0] != "error" && !is_students_macro)
                text += fmt::format("{}\n", token.text);
        }
        return text;
    }

    void supply(const std::string& name) {
        if (!macros_.contains(name) || is_keyword(name) || name == "NDEBUG" ||
            members_.contains(name) || guards_.contains(name) || defined_.contains(name) ||
            others_.contains(name) || !supplied_.insert(name).second)
            return;
        for (const std::string& part : macros_.at(name)) {
            if (!used_.contains(part)) supply(part);
        }
    }

    bool is_students(const Include& include, const StagedFile& from) const {
        return std::ranges::any_of(unit_.files, [&](const StagedFile& file) {
            return file.origin == Origin::student && leads_to(include, from, file);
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
            const std::optional<Include> include = include_at(token);
            if (!include || !is_students(*include, original)) continue;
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
    // Of the instructor's files.
    Names used_;                                 // Every word.
    Names members_;                              // Those after `.`, `->` or `::`.
    Names asked_;                                // Those in the condition of an #if.
    Names defined_;                              // The macros of the tests,
    Names provided_;                             // and those of provided files.
    std::map<std::string, std::string> guards_;  // The text of each test header, by its guard.
    /// The #define line of each macro that a library or a provided file has for its own.
    std::map<std::string, std::string> others_;
    // Of the student's files.
    std::map<std::string, Names> macros_;  // With the words of their bodies.
    Names own_guards_;
    Names supplied_;
};

}  // namespace

bool leads_to(const Include& include, const StagedFile& from, const StagedFile& file) {
    return include.form == Include::Form::quoted
               ? file.path == (fs::path(from.path).parent_path() / include.name).lexically_normal()
               : file.path.ends_with(fmt::format("/{}", include.name));
}

StepResult compile_guarded(Toolchain& toolchain, const CompileStep& compile, Unit unit,
                           const StepSettings& settings) {
    MacroGuard guard(toolchain, std::move(unit), settings);
    StepResult result = compile(guard.guarded());
    // The errors that follow a clash are its doing, and miss no macro.
    while (!result.product && !starts_with_second_definition(result.log) &&
           guard.supply_missed(result.log))
        result = compile(guard.guarded());
    result.log = replace_all(result.log, "as5ert", "assert");
    return result;
}

}  // namespace grader::cpp
