#include "languages/cpp/rules/own_units.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "engine/language/language.hpp"
#include "languages/cpp/syntax/lexer.hpp"

namespace grader::cpp {
namespace {

bool is_disguise(const std::vector<std::string>& words) {
    if (words.empty()) return false;
    if (words[0] == "line" || is_digit(words[0][0])) return true;
    if (words[0] != "pragma" || words.size() < 2) return false;
    // Only these change what the code means. The rest speak to some editor or compiler.
    const std::string& subject = words[words[1] == "GCC" && words.size() > 2 ? 2 : 1];
    return !contains(" once pack push_macro pop_macro omp target weak redefine_extname ",
                     " " + subject + " ");
}

// `_Pragma("...")`, which may stand in a macro too.
void blank_out_pragma_operators(std::string& text, std::string_view part) {
    const std::vector<Token> tokens = tokenize(part);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].kind == TokenKind::directive && tokens[i].text.size() < part.size() &&
            words_of(tokens[i]).size() > 2 && words_of(tokens[i])[0] == "define")
            blank_out_pragma_operators(text, tokens[i].text.substr(1));
        if (tokens[i].text != "_Pragma") continue;
        const char* end = part.data() + part.size();
        const std::string_view rest(tokens[i].text.data(), end);
        const std::size_t close =
            i + 3 < tokens.size() && tokens[i + 3].text == ")"
                ? static_cast<std::size_t>(tokens[i + 3].text.data() - rest.data())
                : rest.find(')');
        if (close != std::string_view::npos) blank_out(text, rest.substr(0, close + 1));
    }
}

}  // namespace

std::vector<SourceFile> without_disguises(std::vector<SourceFile> files) {
    for (SourceFile& file : files) {
        // `%:` is another way to write `#`.
        for (const Token& token : tokenize(file.text)) {
            const auto at = static_cast<std::size_t>(token.text.data() - file.text.data());
            if (token.text == "%" && file.text.compare(at, 2, "%:") == 0 &&
                file.text.compare(at, 3, "%::") != 0)
                file.text.replace(at, 2, "# ");
        }
        for (const Token& token : tokenize(file.text)) {
            if (token.kind == TokenKind::directive && is_disguise(words_of(token)))
                blank_out(file.text, token.text);
        }
        if (contains(file.text, "_Pragma")) blank_out_pragma_operators(file.text, file.text);
    }
    return files;
}

std::vector<std::size_t> outermost_files(const std::vector<SourceFile>& files,
                                         const Staging& staging, std::size_t count, FileSet seen) {
    std::vector<std::size_t> order(count);
    std::ranges::generate(order, [next = std::size_t{0}]() mutable { return next++; });
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t file) {
        // Where a header and a source include each other, the header is what others include.
        return std::pair(staging.with_includes(file).size(), !is_source_name(files[file].name));
    });
    std::vector<std::size_t> outermost;
    for (const std::size_t file : order) {
        if (seen.contains(file)) continue;
        outermost.push_back(file);
        seen.merge(staging.with_includes(file));
    }
    return outermost;
}

std::optional<std::size_t> provided_includer(const std::vector<SourceFile>& files,
                                             const Staging& staging, std::size_t file) {
    std::vector<std::size_t> includers;
    for (std::size_t other = 0; other < files.size(); ++other) {
        if (origin_of(files[other].name) == Origin::provided &&
            staging.with_includes(other).contains(file))
            includers.push_back(other);
    }
    if (includers.empty()) return std::nullopt;
    return std::ranges::min(includers, {}, [&](std::size_t other) {
        return std::pair(is_source_name(files[other].name), staging.with_includes(other).size());
    });
}

Unit unit_showing(const std::vector<SourceFile>& files, std::size_t file,
                  const std::string& prelude, const std::string& preamble) {
    if (is_source_name(files[file].name)) return Staging(files, prelude).unit(file);
    std::vector<SourceFile> more = files;
    more.push_back({std::string(tests_prefix) + "include.cpp",
                    preamble + "#include \"../" + files[file].name + "\"\n"});
    return Staging(more, prelude).unit(files.size());
}

}  // namespace grader::cpp
