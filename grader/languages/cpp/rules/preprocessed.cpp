#include "languages/cpp/rules/preprocessed.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"

namespace grader::cpp {
namespace {

// As a line marker quotes it: a backslash comes before a quote, itself, or three octal digits.
std::string marker_path(std::string_view quoted) {
    std::string path;
    for (std::size_t at = 1; at + 1 < quoted.size(); ++at) {
        if (quoted[at] == '\\' && at + 4 < quoted.size() && is_digit(quoted[at + 1])) {
            path += static_cast<char>(
                std::strtol(std::string(quoted.substr(at + 1, 3)).c_str(), nullptr, 8));
            at += 3;
        } else {
            path += quoted[quoted[at] == '\\' ? ++at : at];
        }
    }
    return path;
}

}  // namespace

Preprocessed read_preprocessed(std::string text, const Staging& files) {
    Preprocessed unit{std::make_shared<const std::string>(std::move(text))};
    std::map<std::string, const SourceFile*> known;
    const auto file_at = [&](const std::string& quoted) {
        const auto [entry, is_new] = known.emplace(quoted, nullptr);
        const std::string path = marker_path(quoted);
        if (!is_new || !contains(path, "grader-src/")) return entry->second;
        const std::string name = files.with_real_names(path.substr(path.find("grader-src/")));
        const auto found = std::ranges::find_if(files.files(), [&](const SourceFile& file) {
            return file.name == name || printable_line(file.name) == name;
        });
        static const SourceFile some_test{std::string(tests_prefix)};
        if (found != files.files().end()) return entry->second = &*found;
        return entry->second = origin_of(name) == Origin::tests ? &some_test : nullptr;
    };
    const SourceFile* file = nullptr;
    int offset = 0;
    for (const Token& token : tokenize(*unit.text)) {
        const std::vector<std::string> words = words_of(token);
        if (words.size() >= 2 && is_digit(words[0][0])) {
            file = file_at(words[1]);
            offset = static_cast<int>(parse_integer(words[0]).value_or(0)) - token.line - 1;
        } else {
            unit.tokens.push_back({{token.kind, token.text, token.line + offset}, file});
        }
    }
    return unit;
}

Preprocessed as_written(const SourceFile& file) {
    Preprocessed unit{.is_real = false};
    for (const Token& token : tokenize(file.text)) unit.tokens.push_back({token, &file});
    return unit;
}

}  // namespace grader::cpp
