#include "toolchain/harness/macro_guard.hpp"

#include <fmt/format.h>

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
            if (words[0] == "undef" || words[0] == "define") names.insert(words[1]);
        }
    }
    return names;
}

// A name that was no macro before is the student's own, and their other headers may need it.
std::string saving(const std::set<std::string>& names) {
    std::string lines;
    for (const std::string& name : names)
        lines += fmt::format(
            "#pragma push_macro(\"{0}\")\n#ifdef {0}\n#define GRADER_HAD_{0}\n#endif\n", name);
    return lines;
}

std::string restoring(const std::set<std::string>& names) {
    std::string lines;
    for (const std::string& name : names) {
        const bool is_never_a_macro =
            to_lower(name.substr(1)) == name.substr(1);  // Such as `if` or `testing`.
        lines +=
            fmt::format("#if {1} || defined GRADER_HAD_{0}\n#pragma pop_macro(\"{0}\")\n#endif\n",
                        name, is_never_a_macro ? 1 : 0);
    }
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
                                   saving(names), token.text, restoring(names), token.line + 1);
            copied = start + token.text.size();
        }
        files[file].text = guarded + std::string(text.substr(copied));
    }
}

}  // namespace grader::toolchain
