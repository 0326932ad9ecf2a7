#include "explain/source/source_hints.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "model/finding_at.hpp"
#include "toolchain/build/compile_log.hpp"
#include "toolchain/build/driver.hpp"
#include "toolchain/source/lexer.hpp"

namespace grader::explain {
namespace {

// A header, and the names that beginners use without including it.
constexpr std::array<std::pair<std::string_view, std::string_view>, 17> headers = {{
    {"algorithm",
     "sort stable_sort reverse find count fill unique max_element min_element lower_bound "
     "upper_bound next_permutation"},
    {"array", "array"},
    {"climits", "INT_MAX INT_MIN LLONG_MAX LLONG_MIN"},
    {"cmath", "sqrt pow floor ceil log2"},
    {"cstdio", "printf scanf puts getchar freopen"},
    {"cstdlib", "abs exit system malloc atoi"},
    {"cstring", "memset memcpy strlen strcmp strcpy"},
    {"deque", "deque"},
    {"iostream", "cin cout cerr endl"},
    {"map", "map"},
    {"queue", "queue priority_queue"},
    {"set", "set"},
    {"stack", "stack"},
    {"string", "string to_string stoi stoll getline"},
    {"tuple", "tuple tie make_tuple"},
    {"unordered_map", "unordered_map"},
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

std::string hint_for_unknown_name(const std::string& name, std::string_view log,
                                  const std::vector<SourceFile>& sources) {
    if (name.ends_with("_s")) {
        return fmt::format(
            "{} exists only in Microsoft's library. Use {} instead, without buffer sizes.", name,
            name == "gets_s" ? "fgets" : name.substr(0, name.size() - 2));
    }
    for (const auto& [header, names] : headers) {
        if (std::ranges::count(split_words(names), name) == 0) continue;
        if (!any_source_has(sources, fmt::format("<{}>", header)) &&
            !any_source_has(sources, "bits/stdc++.h")) {
            return fmt::format(
                "Add #include <{}>. Another compiler may have brought it in by luck.", header);
        }
        if (!any_source_has(sources, "using namespace std"))
            return fmt::format("Write std::{}.", name);
    }
    // g++ knows the header of many more names.
    const std::size_t at = log.find("did you forget to '#include <");
    if (at != std::string_view::npos) return fmt::format("Add {}.", first_quoted(log.substr(at)));
    return {};
}

std::string hint_for(const std::string& error, std::string_view log,
                     const std::vector<SourceFile>& sources) {
    const auto says = [&](std::string_view phrase) { return contains(error, phrase); };
    const std::string name = first_quoted(error);
    if (says("reference to '") && says("is ambiguous") && contains(log, "std::" + name)) {
        return fmt::format(
            "Your global `{0}` clashes with std::{0}, which `using namespace std` brings in{1}. "
            "Rename yours.",
            name,
            name == "visit" || name == "size" || name == "data" || name == "empty" ? " since C++17"
                                                                                   : "");
    }
    if (says("redeclared as different kind"))
        return "A library header already uses this name. Rename yours.";
    if (says("'::main' must return 'int'")) return "Write int main(), not void main().";
    if (says("undefined reference to") && says("main'")) return "The program needs an int main().";
    if (says("undefined reference to"))
        return "It is declared but never defined. If it is in another file, hand in the whole "
               "folder.";
    if (says("No such file or directory")) {
        const std::string lower = to_lower(error);
        const bool from_windows =
            std::ranges::any_of(std::array{"windows.h", "conio.h", "stdafx.h", "pch.h", "tchar.h"},
                                [&](const char* file) { return lower.starts_with(file); });
        return from_windows ? "This header exists only on Windows or in Visual Studio. Remove it, "
                              "and what you use from it."
                            : "Check the spelling. If the header is your own, hand in the folder "
                              "that holds both files.";
    }
    if (says("stray '") || says("extended character"))
        return "The line has a character that C++ does not allow, such as a curly quote or a "
               "no-break space from a web page. Type it again.";
    if (says("relocation ") || says("size of array"))
        return "The arrays are far too large. Compare their size with the memory limit.";
    if (says("expected ';'") || says("expected ',' or ';'"))
        return "A semicolon is missing here or at the end of the line before.";
    if (says("expected '}' at end")) return "A { is never closed.";
    if (says("was not declared") || says("is not a member of 'std'") || says("does not name a") ||
        says("has not been declared"))
        return hint_for_unknown_name(name, log, sources);
    if (says("incomplete type"))
        return "An #include is probably missing, such as <sstream>, <array> or <tuple>.";
    return {};
}

// Calls that run on every machine, since no #if stands around them.
void find_unguarded_calls(const SourceFile& source, std::vector<Finding>& findings) {
    const std::vector<toolchain::Token> tokens = toolchain::tokenize(source.text);
    int conditions = 0;
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
        conditions += toolchain::condition_step(tokens[i]);
        if (conditions > 0 || tokens[i + 1].text != "(") continue;
        const auto add = [&](FindingKind kind, const char* message, const char* hint) {
            if (std::ranges::count(findings, kind, &Finding::kind) > 0) return;
            Finding& finding =
                findings.emplace_back(finding_at(kind, {source.name, tokens[i].line}, {source}));
            finding.message = message;
            finding.hint = hint;
        };
        if (tokens[i].text == "freopen") {
            add(FindingKind::file_redirect,
                "this swaps a standard stream for a file, but the grader uses the streams",
                "Remove it, or put it between #ifndef ONLINE_JUDGE and #endif.");
        } else if (tokens[i].text == "system" && to_lower(tokens[i + 2].text) == "\"pause\"") {
            add(FindingKind::system_call, "system(\"pause\") cannot run here, and returns an error",
                "Remove it. It is only for keeping a Windows console open.");
        }
    }
}

}  // namespace

Finding explain_compile_error(std::string_view log, const std::vector<SourceFile>& sources,
                              const std::optional<Signature>& function) {
    const toolchain::CompilerMessage error = toolchain::first_error(log, sources);
    Finding finding = finding_at(FindingKind::compile_error, error.where, sources);
    finding.message = shorten(error.text, 300);
    if (function && error.where.line == 0 && toolchain::blames_call(log)) {
        finding.message = "the function cannot be called as the exercise asks";
        finding.hint = fmt::format("Define it as `{}`.", function->written);
    } else {
        finding.hint = hint_for(error.text, log, sources);
    }
    return finding;
}

std::vector<Finding> find_source_hints(std::string_view log,
                                       const std::vector<SourceFile>& sources) {
    std::vector<Finding> findings;
    for (const SourceFile& source : sources) find_unguarded_calls(source, findings);
    for (const toolchain::CompilerMessage& warning : toolchain::warnings_in(log, sources)) {
        if (!contains(warning.text, "no return statement in function returning non-void")) continue;
        Finding& finding =
            findings.emplace_back(finding_at(FindingKind::missing_return, warning.where, sources));
        finding.message = "the function that ends here has no return";
        finding.hint =
            "Return a value, or declare it void. Optimised code can crash or loop without one.";
        break;
    }
    return findings;
}

}  // namespace grader::explain
