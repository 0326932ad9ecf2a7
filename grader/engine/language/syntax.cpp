#include "engine/language/syntax.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "engine/language/language.hpp"

namespace grader {
namespace {

std::set<int> lines_of_code(const SourceFile& file) {
    std::set<int> lines;
    if (const Syntax* syntax = syntax_of(file.name)) {
        for (const Token& token : syntax->tokens(file.text)) lines.insert(token.line);
        return lines;
    }
    int number = 0;
    for (const std::string& line : split_lines(file.text)) {
        ++number;
        if (!trim(line).empty()) lines.insert(number);
    }
    return lines;
}

}  // namespace

const Syntax* syntax_of(std::string_view name) {
    const Language* language = language_of(name);
    return (language != nullptr ? *language : default_language()).syntax();
}

std::set<std::string> names_included_by(const SourceFile& file) {
    const Syntax* syntax = syntax_of(file.name);
    return syntax != nullptr ? syntax->included_names(file.text) : std::set<std::string>();
}

bool could_spell_input(const Finding& finding, const std::vector<SourceFile>& sources) {
    constexpr std::size_t most_lines_of_code = 1000;
    std::size_t count = 0;
    bool is_on_code = false;
    for (const SourceFile& file : sources) {
        const std::set<int> lines = lines_of_code(file);
        count += lines.size();
        is_on_code |= file.name == finding.where.file && lines.contains(finding.where.line);
    }
    return count > most_lines_of_code || !is_on_code;
}

std::string diff_of(std::string_view original, const Mutant& mutant) {
    const std::vector<std::string> before = split(original, '\n');
    const std::vector<std::string> after = split(mutant.source, '\n');
    std::string diff;
    for (std::size_t i = 0; i < before.size(); ++i) {
        const std::size_t first = i;
        std::string removed;
        std::string added;
        for (; i < before.size() && before[i] != after.at(i); ++i) {
            removed += "-" + before[i] + "\n";
            added += "+" + after[i] + "\n";
        }
        if (i > first)
            diff += fmt::format("@@ -{0},{1} +{0},{1} @@\n{2}{3}", first + 1, i - first, removed,
                                added);
    }
    return diff;
}

}  // namespace grader
