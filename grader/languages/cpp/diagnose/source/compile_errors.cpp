#include "languages/cpp/diagnose/source/compile_errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "languages/cpp/build/compile_log.hpp"
#include "languages/cpp/build/driver.hpp"
#include "languages/cpp/syntax/token_list.hpp"
#include "model/finding_at.hpp"

namespace grader::cpp {
namespace {

// A header, and the names that beginners use without including it.
constexpr std::array<std::pair<std::string_view, std::string_view>, 24> names_by_header = {{
    {"algorithm",
     "sort stable_sort reverse find count fill unique max_element min_element lower_bound "
     "upper_bound next_permutation"},
    {"array", "array"},
    {"bitset", "bitset"},
    {"cassert", "assert"},
    {"climits", "INT_MAX INT_MIN LLONG_MAX LLONG_MIN"},
    {"cmath", "sqrt pow floor ceil log2"},
    {"cstdint",
     "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t INT32_MAX INT64_MAX"},
    {"cstdio", "printf scanf puts getchar freopen"},
    {"cstdlib", "abs exit system malloc atoi"},
    {"cstring", "memset memcpy strlen strcmp strcpy"},
    {"deque", "deque"},
    {"iomanip", "setw setprecision setfill"},
    {"iostream", "cin cout cerr endl"},
    {"limits", "numeric_limits"},
    {"map", "map"},
    {"numeric", "accumulate iota gcd"},
    {"queue", "queue priority_queue"},
    {"set", "set"},
    {"stack", "stack"},
    {"string", "string to_string stoi stoll getline"},
    {"tuple", "tuple tie make_tuple"},
    {"unordered_map", "unordered_map"},
    {"unordered_set", "unordered_set"},
    {"vector", "vector"},
}};

std::string first_quoted(std::string_view message) {
    const std::vector<std::string> parts = split(message, '\'');
    return parts.size() > 2 ? parts[1] : "";
}

bool any_source_has(const std::vector<SourceFile>& sources, std::string_view text) {
    return std::ranges::any_of(sources,
                               [&](const SourceFile& file) { return contains(file.text, text); });
}

Message hint_for_unknown_name(const std::string& name, std::string_view log,
                              const std::vector<SourceFile>& sources) {
    if (name == "gets") return Message("hint.gets");
    if (name.ends_with("_s")) {
        return Message("hint.microsoft",
                       {{"name", name},
                        {"instead", name == "gets_s" ? "fgets" : name.substr(0, name.size() - 2)}});
    }
    for (const auto& [header, names] : names_by_header) {
        if (!is_among(name, names)) continue;
        if (!any_source_has(sources, fmt::format("<{}>", header)) &&
            !any_source_has(sources, "bits/stdc++.h")) {
            return Message("hint.include_by_luck",
                           {{"include", fmt::format("#include <{}>", header)}});
        }
        if (!any_source_has(sources, "using namespace std"))
            return Message("hint.write_std", {{"name", name}});
    }
    // g++ knows the header of many more names.
    const std::size_t at = log.find("did you forget to '#include <");
    if (at != std::string_view::npos)
        return Message("hint.add_include", {{"include", first_quoted(log.substr(at))}});
    return {};
}

// The first character of the line's code that is not ASCII, unless it is a letter of a name.
std::optional<Finding> stray_character(const TokenList& tokens, int line,
                                       const std::vector<SourceFile>& sources) {
    // Spaces, quotes, dashes and other signs of Latin-1, general punctuation and full-width forms.
    constexpr std::array starts = {"\xc2",     "\xe2\x80",     "\xe2\x81", "\xe2\x88",
                                   "\xe3\x80", "\xef\xbb\xbf", "\xef\xbc"};
    for (std::size_t i = tokens.first_from_line(line); i < tokens.first_from_line(line + 1); ++i) {
        std::size_t at = std::string_view::npos;
        for (const char* start : starts) at = std::min(at, tokens[i].find(start));
        if (at == std::string_view::npos || !tokens.is(i, TokenKind::word)) continue;
        return finding_at(FindingKind::compile_error, tokens.place_at(tokens.offset_of(i) + at),
                          sources, Message("finding.stray_character"),
                          Message("hint.invisible_character"));
    }
    return std::nullopt;
}

// A compiler notices the lack either at the end of the line, or at the start of the next.
std::optional<Finding> missing_semicolon(const TokenList& tokens, const CompilerMessage& error,
                                         const std::vector<SourceFile>& sources) {
    const std::size_t offset = tokens.offset_at(error.where.line, error.where.column);
    std::size_t next = tokens.first_from_line(error.where.line);
    while (next < tokens.size() && tokens.offset_of(next) < offset) ++next;
    if (!error.text.starts_with("expected ") || next == 0 || next == tokens.size())
        return std::nullopt;
    const std::size_t last = next - 1;
    const bool is_said = contains(error.text.substr(0, error.text.find(" before")), "';'");
    const bool can_end =
        tokens.is_one_of(last, ") ] } ++ -- break continue return true false nullptr") ||
        (!tokens.is(last, TokenKind::symbol) && !tokens.is(last, TokenKind::directive) &&
         !is_keyword(tokens[last]));
    const bool can_start = tokens.is(next, TokenKind::word) || tokens.is_one_of(next, "} ++ -- *");
    const bool ends_its_line = tokens.at(last).line < tokens.at(next).line;
    if (!can_end || !can_start ||
        !(is_said || (ends_its_line && contains(error.text, "initializer"))))
        return std::nullopt;
    // `a << endl;` on a line of its own is the rest of an output statement.
    const bool is_continued = tokens[next + 1] == "<<" &&
                              !tokens.is_one_of(next, "cout cerr clog") &&
                              tokens.is(last, TokenKind::quoted);
    return finding_at(FindingKind::compile_error,
                      tokens.place_at(tokens.offset_of(last) + tokens[last].size()), sources,
                      verbatim(shorten(error.text, widest_quotation)),
                      Message(is_continued    ? "hint.shift_or_semicolon"
                              : ends_its_line ? "hint.semicolon_at_end"
                                              : "hint.semicolon_or_operator"));
}

Message hint_for_missing_header(const std::string& error) {
    const std::string header = error.starts_with('\'') ? first_quoted(error) : split(error, ':')[0];
    const bool from_windows =
        is_among(to_lower(header),
                 "windows.h conio.h stdafx.h pch.h tchar.h sdkddkver.h targetver.h "
                 "crtdbg.h intrin.h io.h direct.h process.h winsock2.h");
    return Message(from_windows ? "hint.windows_header" : "hint.missing_header");
}

Message hint_for_abstract_class(std::string_view log) {
    constexpr std::size_t most_names = 4;
    std::vector<std::string> names;
    for (const std::string& line : split_lines(log)) {
        const bool names_one =
            contains(line, " note: ") &&
            (contains(line, " 'virtual ") || contains(line, "pure virtual method '"));
        const std::string name =
            "`" + first_quoted(line.substr(std::min(line.find(" note: "), line.size()))) + "`";
        if (names_one && names.size() < most_names && std::ranges::count(names, name) == 0)
            names.push_back(name);
    }
    return names.empty() ? Message() : Message("hint.not_overridden", {{"methods", names}});
}

Message hint_for(const std::string& error, std::string_view log,
                 const std::vector<SourceFile>& sources) {
    const auto says = [&](auto... phrases) { return (contains(error, phrases) || ...); };
    const std::string name = first_quoted(error);
    if (says("reference to '") && says("is ambiguous") &&
        (contains(log, "std::" + name) || contains(log, "/include/c++/"))) {
        const bool is_new = is_among(name, "visit size data empty");
        return Message(is_new ? "hint.clash_since_17" : "hint.clash_with_std", {{"name", name}});
    }
    if (says("abstract class", "abstract type")) return hint_for_abstract_class(log);
    if (says("as different kind")) return Message("hint.library_name");
    if (says("main' must return 'int'")) return Message("hint.void_main");
    if (says("undefined reference to") && says("main'")) return Message("hint.no_main");
    if (says("undefined reference to"))
        return Message(says("vtable for ") ? "hint.virtual_undefined" : "hint.never_defined");
    if (says("No such file or directory", "' file not found"))
        return hint_for_missing_header(error);
    if (says("stray '", "extended character", "unexpected character"))
        return Message("hint.stray_character");
    if (says("relocation ", "size of array", "array is too large"))
        return Message("hint.arrays_too_large");
    if (says("expected '}'")) return Message("hint.open_brace");
    if (says("was not declared", "is not a member of 'std'", "does not name a",
             "has not been declared", "undeclared identifier", "in namespace 'std'",
             "no template named", "unknown type name"))
        return hint_for_unknown_name(name, log, sources);
    if (says("incomplete type", "undefined template")) return Message("hint.some_include");
    return {};
}

}  // namespace

Finding explain_compile_error(std::string_view log, const std::vector<SourceFile>& sources,
                              const std::optional<Signature>& function) {
    const CompilerMessage error = first_error(log, sources);
    const auto source = std::ranges::find(sources, error.where.file, &SourceFile::name);
    if (source != sources.end()) {
        const TokenList tokens(*source);
        if (auto stray = stray_character(tokens, error.where.line, sources))
            return std::move(*stray);
        if (auto semicolon = missing_semicolon(tokens, error, sources))
            return std::move(*semicolon);
    }
    if (function && error.where.line == 0 && blames_call(log))
        return finding_at(FindingKind::compile_error, {}, sources, Message("finding.cannot_call"),
                          Message("hint.define_as", {{"function", function->written}}));
    const Message hint = hint_for(error.text, log, sources);
    // The compiler's guess at a spelling would argue with the hint.
    const std::size_t end = hint.empty() ? std::string::npos : error.text.find("; did you mean");
    return finding_at(FindingKind::compile_error, error.where, sources,
                      verbatim(shorten(error.text.substr(0, end), widest_quotation)), hint);
}

}  // namespace grader::cpp
