#include "toolchain/harness/macro_guard.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "toolchain/build/staging.hpp"
#include "toolchain/source/framework_files.hpp"
#include "toolchain/source/lexer.hpp"

namespace grader::toolchain {
namespace {

std::set<std::string> endangered_macros(const std::vector<SourceFile>& files) {
    std::set<std::string> names;
    for (const SourceFile& file : files) {
        if (origin_of(file.name) != Origin::student) continue;
        for (const Token& token : tokenize(file.text)) {
            if (token.kind != TokenKind::directive) continue;
            const std::vector<std::string> words = words_of(token);
            if (words.size() < 2 || !is_framework_macro(words[1])) continue;
            // One without a value, such as TESTER_H, guards its header and has to stay.
            if (words[0] == "undef" ||
                (words[0] == "define" && (words.size() > 2 || !contains(words[1], "_H"))))
                names.insert(words[1]);
        }
    }
    return names;
}

std::string pragmas(std::string_view action, const std::set<std::string>& names) {
    std::string lines;
    for (const std::string& name : names)
        lines += fmt::format("#pragma {}_macro(\"{}\")\n", action, name);
    return lines;
}

}  // namespace

void guard_against_macros(std::vector<SourceFile>& files) {
    const std::set<std::string> names = endangered_macros(files);
    if (names.empty()) return;
    const std::vector<SourceFile> before = files;
    const Staging staging(before);
    const auto brings_students_code = [&](const Token& token, std::size_t from) {
        const std::vector<Include> includes = includes_in(token.text);
        const auto meant =
            includes.empty() ? std::nullopt : staging.meant_by(includes[0].name, from);
        return meant && origin_of(before[*meant].name) == Origin::student;
    };
    for (std::size_t file = 0; file < files.size(); ++file) {
        if (origin_of(files[file].name) == Origin::student || is_framework_file(files[file].name))
            continue;
        const std::string_view text = before[file].text;
        std::string guarded;
        std::size_t copied = 0;
        for (const Token& token : tokenize(text)) {
            if (token.kind != TokenKind::directive || !brings_students_code(token, file)) continue;
            const auto start = static_cast<std::size_t>(token.text.data() - text.data());
            guarded += fmt::format("{}{}{}\n{}#line {}", text.substr(copied, start - copied),
                                   pragmas("push", names), token.text, pragmas("pop", names),
                                   token.line + 1);
            copied = start + token.text.size();
        }
        files[file].text = guarded + std::string(text.substr(copied));
    }
}

}  // namespace grader::toolchain
