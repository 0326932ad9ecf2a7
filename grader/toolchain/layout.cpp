#include "toolchain/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "base/text.hpp"
#include "toolchain/driver.hpp"
#include "toolchain/lexer.hpp"

namespace grader::toolchain {
namespace {

using std::filesystem::path;

constexpr std::string_view staging_root = "grader-src/";
constexpr std::string_view unit_prefix = "grader-unit";

std::vector<std::string> quoted_includes(std::string_view text) {
    std::vector<std::string> names;
    for (const Token& token : tokenize(text)) {
        if (token.kind != TokenKind::directive) continue;
        const std::vector<Token> parts = tokenize(token.text.substr(1));
        if (parts.size() >= 2 && parts[0].text == "include" && parts[1].text.starts_with('"')) {
            names.emplace_back(parts[1].text.substr(1, parts[1].text.size() - 2));
        }
    }
    return names;
}

// At the top level and outside any #if, which may well leave the definition out.
bool defines_function(std::string_view text, std::string_view name) {
    int braces = 0;
    int conditions = 0;
    bool in_heading = false;
    std::string_view previous;
    for (const Token& token : tokenize(text)) {
        conditions += condition_step(token);
        if (token.text == "(" && previous == name && braces == 0 && conditions == 0)
            in_heading = true;
        if (token.text == ";") in_heading = false;
        if (token.text == "{" && in_heading) return true;
        braces += static_cast<int>(token.text == "{") - static_cast<int>(token.text == "}");
        previous = token.text;
    }
    return false;
}

bool mentions(std::string_view text, std::string_view word) {
    return std::ranges::count(tokenize(text), word, &Token::text) > 0;
}

std::string folded_file_name(std::string_view name) {
    return to_lower(name.substr(name.find_last_of("/\\") + 1));
}

// Windows ignores letter case and takes backslashes, and IDEs add include folders. Where an
// #include misses but only one file can be meant, a stand-in forwards to that file.
// Returns the names of the files that are included.
std::set<std::string> resolve_includes(const std::vector<SourceFile>& sources, Layout& layout) {
    std::set<std::string> included;
    for (const SourceFile& source : sources) {
        for (const std::string& written : quoted_includes(source.text)) {
            const path wanted = (path(source.name).parent_path() / written).lexically_normal();
            if (std::ranges::count(sources, wanted.native(), &SourceFile::name) > 0) {
                included.insert(wanted);
                continue;
            }
            const auto alike = [&](const SourceFile& other) {
                return &other != &source &&
                       folded_file_name(other.name) == folded_file_name(written);
            };
            if (wanted.is_absolute() || *wanted.begin() == ".." ||
                std::ranges::count_if(sources, alike) != 1)
                continue;
            const std::string& meant = std::ranges::find_if(sources, alike)->name;
            included.insert(meant);
            const path route = (path("/") / meant).lexically_relative("/" / wanted.parent_path());
            layout.files.push_back({std::string(staging_root) + wanted.native(), wanted,
                                    fmt::format("#include \"{}\"\n", route.native())});
        }
    }
    return included;
}

void append_call(Layout& layout, const Signature& function) {
    StagedFile* best = nullptr;
    int best_rank = -1;
    for (StagedFile& file : layout.files) {
        const int rank = static_cast<int>(defines_function(file.text, function.name)) +
                         static_cast<int>(mentions(file.text, function.name));
        if (file.is_unit && rank > best_rank) {
            best = &file;
            best_rank = rank;
        }
    }
    if (best != nullptr) best->text += call_source(function);
}

}  // namespace

Layout lay_out(const std::vector<SourceFile>& sources, const std::optional<Signature>& function) {
    Layout layout;
    const std::set<std::string> included = resolve_includes(sources, layout);
    const std::string entry = function ? function->name : "main";
    const auto is_program = [&](const SourceFile& file) {
        return is_source_name(file.name) && defines_function(file.text, entry);
    };
    const auto is_free = [&](const SourceFile& file) {
        return is_source_name(file.name) && !included.contains(file.name);
    };
    const bool any_free = std::ranges::any_of(sources, is_free);

    // A second copy of a file adds nothing, unless its folder gives its includes another meaning.
    std::set<std::pair<std::string_view, path>> seen;
    for (const SourceFile& source : sources) {
        StagedFile file{std::string(staging_root) + source.name, source.name, source.text};
        if (any_free ? is_free(source) : is_source_name(source.name)) {
            const path home =
                quoted_includes(source.text).empty() ? "" : path(source.name).parent_path();
            if (!seen.emplace(source.text, home).second) continue;
            if (is_program(source)) layout.rivals.push_back(source.name);
            file.path =
                path(file.path).replace_filename(fmt::format("{}{}.cpp", unit_prefix, seen.size()));
            file.is_unit = true;
        }
        layout.files.push_back(std::move(file));
    }
    if (layout.rivals.size() == 1) layout.rivals.clear();
    if (function) append_call(layout, *function);
    return layout;
}

std::string with_real_names(std::string_view log, const Layout& layout) {
    // In one pass: a real name may itself look like a staged one.
    const std::string staged = replace_all(log, staging_root, "");
    std::string text;
    std::size_t copied = 0;
    for (std::size_t at = 0;
         (at = staged.find(unit_prefix, std::max(at, copied))) != std::string::npos; ++at) {
        for (const StagedFile& file : layout.files) {
            const std::string name = path(file.path).filename();
            if (!file.is_unit || staged.compare(at, name.size(), name) != 0) continue;
            text += staged.substr(copied, at - copied);
            const std::string folder = file.path.substr(
                staging_root.size(), file.path.size() - staging_root.size() - name.size());
            if (text.ends_with(folder)) text.resize(text.size() - folder.size());
            text += printable_line(file.name);
            copied = at + name.size();
        }
    }
    return text + staged.substr(copied);
}

}  // namespace grader::toolchain
