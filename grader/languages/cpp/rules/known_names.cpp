#include "languages/cpp/rules/known_names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "languages/cpp/rules/name_lookup.hpp"
#include "languages/cpp/syntax/lexer.hpp"

namespace grader::cpp {
namespace {

constexpr std::string_view common_headers = "algorithm assert.h stdio.h stdlib.h string.h";
constexpr std::string_view known_headers = R"(
    bits/stdc++.h assert.h alloca.h dirent.h dlfcn.h fcntl.h getopt.h malloc.h poll.h pthread.h
    regex.h search.h semaphore.h spawn.h strings.h termios.h unistd.h netdb.h sys/mman.h
    sys/ptrace.h sys/resource.h sys/socket.h sys/stat.h sys/time.h sys/wait.h)";

std::string last_word_of(const std::string& name) {
    return name.substr(name.rfind(':') + 1);
}

std::string including(const std::vector<std::string>& headers) {
    std::string text;
    for (const std::string& header : headers)
        text += fmt::format("#if __has_include(<{0}>)\n#include <{0}>\n#endif\n", header);
    return text;
}

// It compiles only if the library has the header or the name.
std::string question_about(const std::string& rule, bool is_header, std::size_t index) {
    const std::string place = numbered_line(index);
    if (is_header) return fmt::format("#if !__has_include(<{}>){}#error\n#endif\n", rule, place);
    return fmt::format(
        "#if !defined({0}) && !__has_builtin({0}){1}namespace rule{2} {{ using ::{3}; }}\n#endif\n",
        last_word_of(rule), place, index, rule);
}

// What the library spells, by the kind of rule that could name it.
struct Spellings {
    std::set<std::string> headers;
    std::set<std::string> words;
    std::set<std::string> namespaces;

    void add(std::string_view source) {
        std::string_view previous;
        for (const Token& token : tokenize(source)) {
            if (token.kind == TokenKind::word) words.emplace(token.text);
            if (std::exchange(previous, token.text) == "namespace") namespaces.emplace(token.text);
            if (const auto include = include_at(token))
                headers.insert({std::string(include->name), fs::path(include->name).filename()});
            if (const auto parts = words_of(token); parts.size() > 1 && parts[0] == "define")
                words.insert(parts[1]);
        }
    }
};

}  // namespace

std::optional<UnknownRule> first_unknown(Toolchain& toolchain, const BuildRequest& request,
                                         const std::vector<std::string>& headers,
                                         const std::vector<std::string>& names) {
    const std::vector<std::string> rules = followed_by(headers, names);
    Spellings known;
    for (const SourceFile& file : request.provided) {
        known.headers.insert(fs::path(file.name).filename());
        known.add(file.text);
    }
    std::set<std::size_t> unknown;
    std::vector<std::string> likely_headers = split_words(common_headers);
    for (std::size_t index = 0; index < rules.size(); ++index) {
        const std::string& rule = rules[index];
        // Nothing says which header another library's name is in.
        const bool is_settled =
            index < headers.size()
                ? known.headers.contains(fs::path(rule).filename())
                : is_keyword(rule) || (!rule.starts_with("std::") &&
                                       (contains(rule, "::") || known.words.contains(rule)));
        if (!is_settled) unknown.insert(index);
        if (index >= headers.size()) likely_headers.push_back(last_word_of(rule));
    }

    const std::string everything = including(followed_by(split_words(known_headers), headers));
    const StepSettings own{followed_by(request.flags, {"-w"})};
    const StepSettings newest{followed_by(own.flags, {"-std=gnu++2b"})};
    const StepSettings oldest{followed_by(own.flags, {"-std=gnu++11"})};
    // The first is quick, and nearly always enough. The last still has such names as `gets`.
    for (auto [source, settings] : {std::pair{including(likely_headers), own},
                                    {everything, newest},
                                    {including(likely_headers), oldest}}) {
        if (unknown.empty()) break;
        source += "namespace std {}\nusing namespace std;\n";
        for (const std::size_t index : unknown)
            source += question_about(rules[index], index < headers.size(), index);
        const StepResult answer =
            toolchain.compile({{{"rules.cpp", source}}}, for_questions(toolchain, settings));
        if (answer.product || !failing_lines(answer).empty()) unknown = failing_lines(answer);
    }
    if (unknown.empty()) return std::nullopt;

    const StepResult library =
        toolchain.compile({{{"rules.cpp", everything}}},
                          {.flags = newest.flags, .own_options = {"-E", "-dI", "-dD"}});
    if (library.product) known.add(library.product->read());
    for (const std::size_t index : unknown) {
        const bool is_header = index < headers.size();
        const std::string word = is_header ? rules[index] : last_word_of(rules[index]);
        if ((is_header ? known.headers : known.namespaces).contains(word)) continue;
        const std::set<std::string>& all = is_header ? known.headers : known.words;
        // Among so many, several are equally near, and people get the start of a word right.
        std::vector<std::string> candidates(all.begin(), all.end());
        std::ranges::stable_sort(candidates, std::greater(), [&](const std::string& other) {
            return std::ranges::mismatch(word, other).in1 - word.begin();
        });
        const std::optional<std::string> meant =
            all.contains(word) ? std::nullopt : nearest(word, candidates);
        return UnknownRule{
            index, meant ? rules[index].substr(0, rules[index].size() - word.size()) + *meant : ""};
    }
    return std::nullopt;
}

}  // namespace grader::cpp
