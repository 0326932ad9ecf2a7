#include "languages/cpp/harness/own_symbols.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "languages/cpp/harness/undefined_symbols.hpp"
#include "languages/cpp/syntax/framework_files.hpp"
#include "languages/cpp/syntax/lexer.hpp"

namespace grader::cpp {
namespace {

struct WordsOfSide {
    std::set<std::string_view> all;
    std::set<std::string_view> declared;  // Outside any class or function, or as `extern`.
};

void add_words(WordsOfSide& words, std::string_view text) {
    std::vector<Token> tokens = tokenize(text);
    std::erase_if(tokens, [&](const Token& token) {
        if (token.kind != TokenKind::directive) return false;
        for (const Token& part : tokens_with_macros(token.text)) words.all.insert(part.text);
        return true;
    });
    int depth = 0;
    bool is_namespace = false;
    bool is_extern = false;
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        const std::string_view piece = tokens[i].text;
        const std::string_view previous = i > 0 ? tokens[i - 1].text : "";
        is_namespace |= piece == "namespace";
        is_extern |= piece == "extern";
        const bool opens_namespace = is_namespace || (is_extern && previous.starts_with('"'));
        if (piece == "(" || (piece == "{" && (depth > 0 || !opens_namespace))) ++depth;
        if ((piece == ")" || piece == "}") && depth > 0) --depth;
        if (piece == ";" || piece == "{") is_namespace = is_extern = false;
        if (tokens[i].kind != TokenKind::word) continue;
        words.all.insert(piece);
        const bool ends_a_name = contains("(=;[{,:", tokens[i + 1].text) || piece == "operator" ||
                                 tokens[i + 1].text == "final";
        if (is_extern || (depth == 0 && ends_a_name && previous != "::") ||
            (depth == 1 && previous == "*" && tokens[i + 1].text == ")"))
            words.declared.insert(piece);
    }
}

// Whether an inline function, a template or a class that both sides have bears a name that the
// instructor declares. Two copies of code do no harm, but a variable of a shared header is one.
bool bears_instructors_name(const std::string& symbol, bool is_variable,
                            const WordsOfSide& instructors, const WordsOfSide& shared) {
    const bool is_operator = symbol.size() > 2 && symbol[2] >= 'a' && symbol[2] <= 'z';
    return std::ranges::any_of(instructors.declared, [&](std::string_view name) {
        if (is_variable && shared.all.contains(name)) return false;
        return symbol == name || (is_operator && name == "operator") ||
               (contains(symbol, name) && contains(symbol, fmt::format("{}{}", name.size(), name)));
    });
}

// As `probe` or `Meter::probe`, whatever its parameters.
bool is_declared_in(const WordsOfSide& headers, const std::string& symbol) {
    const std::string name = demangled(symbol);
    std::vector<Token> parts = tokenize(std::string_view(name).substr(0, name.find('(')));
    std::erase_if(parts, [](const Token& part) { return part.kind != TokenKind::word; });
    return !parts.empty() && parts[0].text != "operator" &&
           headers.declared.contains(parts[0].text) &&
           std::ranges::all_of(parts,
                               [&](const Token& part) { return headers.all.contains(part.text); });
}

}  // namespace

std::set<std::string> names_in_both(const Symbols& object, const Staging& files,
                                    const FileSet& headers) {
    WordsOfSide words;
    for (const std::size_t file : headers) add_words(words, files[file].text);
    std::set<std::string> names;
    for (const std::string_view name : words.declared) {
        const std::string start = fmt::format("_Z{}{}", name.size(), name);
        const auto next = object.strong.lower_bound(start);
        if (object.strong.contains(std::string(name)) ||
            (next != object.strong.end() && next->starts_with(start)))
            names.emplace(name);
    }
    return names;
}

std::set<std::string> private_symbols(const Symbols& student, const Symbols& instructor,
                                      const Staging& files, const FileSet& seen,
                                      const Lazy<Symbols>& of_headers) {
    WordsOfSide instructors;  // Of the files that no student's includes.
    WordsOfSide shared;       // Of the headers that both sides can see.
    WordsOfSide provided;     // Of those of them that are provided.
    for (const std::size_t file : files.all()) {
        const bool is_provided = files.origin(file) == Origin::provided;
        if ((!is_provided && !seen.contains(file)) || is_framework_file(files[file].name)) continue;
        const bool is_own = files.origin(file) == Origin::tests ||
                            (is_provided && is_source_name(files[file].name));
        add_words(is_own ? instructors : shared, files[file].text);
        if (is_provided && !is_own) add_words(provided, files[file].text);
    }
    const auto is_private = [&](const std::string& symbol) {
        const bool is_strong = student.strong.contains(symbol);
        const bool is_variable = student.variables.contains(symbol) && !symbol.starts_with("_ZT");
        // No course's build links a second definition of what it provides, or a header that
        // defines a function without `inline`.
        if (is_strong && instructor.strong.contains(symbol))
            return symbol == "main" ||
                   (!is_declared_in(provided, symbol) && !of_headers->strong.contains(symbol));
        // A test's weak definition is there to be replaced.
        if (instructor.defines(symbol)) {
            return !(is_strong && instructors.all.contains("weak")) &&
                   bears_instructors_name(symbol, is_variable, instructors, shared);
        }
        // A global such as `int write` would take the place of the C library's function.
        if (!is_strong || symbol.starts_with("_Z") || symbol == "main") return false;
        return is_variable ? !instructors.declared.contains(symbol) && !shared.all.contains(symbol)
                           : !instructors.all.contains(symbol) && !shared.all.contains(symbol);
    };
    std::set<std::string> symbols;
    for (const auto* defined : {&student.strong, &student.weak})
        std::ranges::copy_if(*defined, std::inserter(symbols, symbols.end()), is_private);
    return symbols;
}

}  // namespace grader::cpp
