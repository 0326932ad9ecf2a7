#include "languages/cpp/rules/own_units.hpp"

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "engine/language/language.hpp"
#include "languages/cpp/syntax/token_list.hpp"

namespace grader::cpp {
namespace {

bool is_disguise(const std::vector<std::string>& words) {
    if (words.empty()) return false;
    if (words[0] == "line" || is_digit(words[0][0])) return true;
    if (words[0] != "pragma" || words.size() < 2) return false;
    // Only these change what the code means. The rest speak to some editor or compiler.
    const std::string& subject = words[words[1] == "GCC" && words.size() > 2 ? 2 : 1];
    return !is_among(subject, "once pack push_macro pop_macro omp target weak redefine_extname");
}

// `_Pragma("...")`, which may stand in a macro too.
void blank_out_pragma_operators(std::string& text) {
    const TokenList tokens(text, tokens_with_macros(text));
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i] != "_Pragma") continue;
        const std::size_t last = tokens[i + 1] == "(" ? tokens.closing(i + 1) : i;
        if (last < tokens.size()) blank_out(text, {tokens[i].begin(), tokens[last].end()});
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
            if (is_disguise(words_of(token))) blank_out(file.text, token.text);
        }
        if (contains(file.text, "_Pragma")) blank_out_pragma_operators(file.text);
    }
    return files;
}

std::vector<std::size_t> outermost_files(const Staging& files, std::size_t count, FileSet seen) {
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t file) {
        // Where a header and a source include each other, the header is what others include.
        return std::pair(files.with_includes(file).size(), !is_source_name(files[file].name));
    });
    std::vector<std::size_t> outermost;
    for (const std::size_t file : order) {
        if (seen.contains(file)) continue;
        outermost.push_back(file);
        seen.merge(files.with_includes(file));
    }
    return outermost;
}

std::optional<std::size_t> provided_includer(const Staging& files, std::size_t file) {
    std::vector<std::size_t> includers;
    for (std::size_t other = 0; other < files.size(); ++other) {
        if (files.origin(other) == Origin::provided && files.with_includes(other).contains(file))
            includers.push_back(other);
    }
    if (includers.empty()) return std::nullopt;
    return std::ranges::min(includers, {}, [&](std::size_t other) {
        return std::pair(is_source_name(files[other].name), files.with_includes(other).size());
    });
}

Unit unit_showing(const Staging& files, std::size_t file, const std::string& preamble) {
    return is_source_name(files[file].name)
               ? files.unit(file)
               : files.unit_of_text(preamble + files.include_line(file));
}

}  // namespace grader::cpp
