#include "languages/cpp/harness/name_clash.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "languages/cpp/build/compile_log.hpp"
#include "languages/cpp/syntax/framework_files.hpp"
#include "languages/cpp/syntax/token_list.hpp"

namespace grader::cpp {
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

std::string word_at(const Location& place, const Staging& files) {
    const TokenList tokens(files[files.index_of(place.file)]);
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
        const TokenList tokens(file.text, tokens_with_macros(file.text));
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            if (tokens[i] == name && tokens[i + 1] != "::" && tokens[i - 1] != "namespace")
                return true;
        }
        return false;
    });
}

bool defines_class(const SourceFile& file, std::string_view name) {
    const TokenList tokens(file);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i + 1] == name && tokens.starts_class_head(i, "struct class union enum"))
            return true;
    }
    return false;
}

std::optional<Location> place_of(const std::string& message, const Staging& files) {
    return place_in_sources(message.substr(0, message.find(": ")), files.files());
}

// An enumerator, a variable or a function hides a class of its name without a word. The error comes
// where the tests use their class.
std::optional<NameClash> hidden_class(const std::string& error, const Staging& files) {
    const std::optional<Location> place = place_of(error, files);
    if (!place || origin_of(place->file) != Origin::tests) return std::nullopt;
    const SourceFile& test = files[files.index_of(place->file)];
    for (const Token& word : tokenize(test.text)) {
        if (word.line != place->line || word.kind != TokenKind::word ||
            !defines_class(test, word.text))
            continue;
        const FileSet users = filtered(files.all(), [&](std::size_t file) {
            return files.origin(file) == Origin::student && mentions(files[file].text, word.text);
        });
        const auto has_class = [&](std::size_t file) {
            return defines_class(files[file], word.text);
        };
        if (!users.empty() && std::ranges::none_of(users, has_class))
            return NameClash{std::string(word.text), true, true};
    }
    return std::nullopt;
}

// Which uses of a word are renamed. A member may be spelt like the thing that clashes, and may be
// the student's own, a library's, or one that the tests call.
enum class Reach { everywhere, not_after_a_dot, not_in_classes };

// Whether the declaration that has come this far is of a class, or of a member outside its class.
bool enters_class(const TokenList& tokens, std::size_t i) {
    return tokens.starts_class_head(i) ||
           (tokens[i] == "::" && (tokens[i + 2] == "(" || tokens.is_one_of(i + 1, "~ operator")));
}

std::string renamed(std::string_view source, std::string_view name, Reach reach) {
    const TokenList tokens(source, tokens_with_macros(source));
    std::map<std::size_t, std::string> added;
    int depth = 0;  // In braces other than a namespace's.
    bool is_in_class = false;
    bool is_friend = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        is_in_class |= depth == 0 && enters_class(tokens, i);
        is_friend = tokens[i] == "friend" || (is_friend && tokens[i] != "(" && tokens[i] != ";");
        if (tokens[i] == "{" && tokens[i - 1] != "namespace" && tokens[i - 2] != "namespace")
            ++depth;
        if (tokens[i] == "}" && depth > 0) --depth;
        if (depth == 0 && (tokens[i] == ";" ||
                           (tokens[i] == "}" && tokens[i + 1] != "," && tokens[i + 1] != "{")))
            is_in_class = false;
        if (tokens[i] != name || (tokens[i - 1] == "::" && tokens[i - 2] == "std")) continue;
        const bool is_global = is_friend || (tokens[i - 1] == "::" && depth > 0);
        if ((reach != Reach::everywhere && (tokens[i - 1] == "." || tokens[i - 1] == "->")) ||
            (reach == Reach::not_in_classes && is_in_class && !is_global))
            continue;
        added[static_cast<std::size_t>(tokens[i].end() - source.begin())] = "_own";
    }
    return with_insertions(source, added);
}

// Those that differ, the most faithful first.
std::vector<BuildRequest> renamings_of(const BuildRequest& request, const std::string& name) {
    std::array reaches = {Reach::everywhere, Reach::not_after_a_dot, Reach::not_in_classes};
    // A virtual method would still compile under another name, and would then override nothing.
    if (std::ranges::any_of(request.all_files(), [&](const SourceFile& file) {
            return !is_framework_file(file.name) && mentions(file.text, "virtual") &&
                   mentions(file.text, name);
        }))
        std::ranges::reverse(reaches);
    std::vector<BuildRequest> requests;
    std::set<Digest> known = {hash_of_sources(request.sources)};
    for (const Reach reach : reaches) {
        BuildRequest next = request;
        for (SourceFile& file : next.sources) file.text = renamed(file.text, name, reach);
        if (known.insert(hash_of_sources(next.sources)).second) requests.push_back(std::move(next));
    }
    return requests;
}

}  // namespace

// Tries each way of renaming each name that clashes, until the compiler accepts one.
HarnessBuild build_around_clashes(const BuildRequest& request, const Builder& build) {
    const BuildAttempt as_written = build(request);
    std::string blamed = as_written.clash ? as_written.clash->name : "";
    int builds_left = 16;
    const auto was_sound = [&](std::size_t source) {
        return !as_written.broken.contains(source) && !as_written.broken_strays.contains(source);
    };
    // `attempt` is that of `tried`, in which `names` have been changed.
    const auto go_on = [&](const auto& self, const BuildAttempt& attempt, const BuildRequest& tried,
                           std::set<std::string> names) -> std::optional<HarnessBuild> {
        if (std::ranges::any_of(attempt.broken, was_sound)) return std::nullopt;
        const HarnessBuild& made = attempt.build;
        const std::optional<NameClash>& clash = attempt.clash;
        // Then the tests did mean the student's thing, and it is not what they declare.
        for (const std::string& missed : made.undefined) {
            if (names.contains(missed.substr(0, missed.find('(')))) return as_written.build;
        }
        if (made.program && (!clash || (!clash->can_rename && !made.harness_needs_undefined)))
            return made;
        if (clash && !clash->can_rename) blamed = clash->name;
        if (!clash || !clash->can_rename || !names.insert(clash->name).second) return std::nullopt;
        for (const BuildRequest& next : renamings_of(tried, clash->name)) {
            if (builds_left-- <= 0) break;
            if (auto found = self(self, build(next), next, names)) return found;
        }
        return std::nullopt;
    };
    const std::optional<HarnessBuild> found = go_on(go_on, as_written, request, {});
    HarnessBuild result = found.value_or(as_written.build);
    for (SourceFile& file : result.sources)
        file = *std::ranges::find(request.sources, file.name, &SourceFile::name);
    if (found || blamed.empty()) return result;
    result.clash = blamed;
    // What a helper of the tests could not define is not the student's to define.
    result.program.reset();
    result.undefined.clear();
    return result;
}

bool starts_with_second_definition(std::string_view log) {
    const std::vector<std::string> lines = first_error_with_notes(log);
    return !lines.empty() &&
           std::ranges::any_of(std::array{"redefinition", "redeclared", "conflict", "ambiguating",
                                          "multiple definition", "cannot be overloaded",
                                          "using typedef-name", "later 'static'"},
                               [&](const char* words) { return contains(lines[0], words); });
}

std::optional<NameClash> find_name_clash(std::string_view log, const Staging& files) {
    std::vector<std::string> lines = first_error_with_notes(files.with_real_names(log));
    if (lines.empty()) return std::nullopt;
    if (lines.size() == 1) return hidden_class(lines[0], files);
    const std::string error = lines[0];
    const bool is_ambiguous = contains(error, "is ambiguous") || contains(error, "ambiguous overl");
    const bool is_macro =
        contains(lines[1], "in expansion of macro") || contains(lines[1], "expanded from macro");
    if (!is_ambiguous && !is_macro && !starts_with_second_definition(log))
        return hidden_class(error, files);
    if (is_ambiguous) lines.erase(lines.begin());  // That is only where the name is used.

    std::optional<Location> students;
    bool has_tests = false;
    bool has_library = false;
    for (const std::string& line : lines) {
        const std::optional<Location> place = place_of(line, files);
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
    const bool is_taken = has_tests || !tests_may_mean(name, files.files());
    if (name.empty() || is_keyword(name) || (is_macro && !is_taken)) return std::nullopt;
    return NameClash{name, is_taken && !name.starts_with("operator"), is_macro || !has_tests};
}

}  // namespace grader::cpp
