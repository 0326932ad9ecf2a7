#include "languages/cpp/diagnose/wrong/unset_values.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "languages/cpp/syntax/declarations.hpp"
#include "model/finding_at.hpp"

namespace grader::cpp {
namespace {

constexpr std::size_t most_sites = 500;  // Each doubling takes one more run.

constexpr std::string_view fill_functions =
    "extern \"C\" void* grader_unset(unsigned long, const volatile void*, unsigned long); "
    "extern \"C\" void* grader_malloc(unsigned long, unsigned long); struct grader_site; "
    "void* operator new(decltype(sizeof 0), grader_site*); "
    "void* operator new[](decltype(sizeof 0), grader_site*); ";

// The texts to insert, by offset. It adds the file's sites.
std::map<std::size_t, std::string> insertions_for(const TokenList& tokens,
                                                  std::vector<UnsetSite>& sites) {
    const auto add_site = [&](std::size_t token, std::string_view variable) {
        sites.push_back({tokens.place_of(token), std::string(variable)});
        return sites.size();
    };
    std::map<std::size_t, std::string> added;
    const Declarations declarations = declarations_in(tokens);
    for (const UnsetVariable& variable : declarations.unset_variables) {
        if (sites.size() == most_sites) break;
        const std::string_view name = tokens[variable.name];
        added[tokens.offset_of(variable.semicolon) + 1] +=
            fmt::format("grader_unset({0}, &{1}, __is_trivial(__typeof__({2})) ? sizeof {1} : 0);",
                        add_site(variable.name, name), name, variable.element);
    }
    for (std::size_t i = 1; i < tokens.size() && sites.size() < most_sites; ++i) {
        if (tokens[i] == "new" && tokens[i - 1] != "operator" && tokens[i + 1] != "(")
            added[tokens.offset_of(i) + tokens[i].size()] +=
                fmt::format("(static_cast<grader_site*>((void*){}))", add_site(i, ""));
        if (tokens[i] == "malloc" && tokens[i + 1] == "(" && tokens.is_one_of(i - 1, ") ( =")) {
            added[tokens.offset_of(i)] += "grader_";
            added[tokens.offset_of(i + 1) + 1] += fmt::format("{}, ", add_site(i, ""));
        }
    }
    if (added.empty()) return added;
    for (const std::size_t start : declarations.starts_after_directives)
        added[tokens.offset_of(start)].insert(0, fill_functions);
    return added;
}

}  // namespace

RewrittenSources::RewrittenSources(const std::vector<SourceFile>& sources, bool has_sites)
    : sources_(sources), files_(sources) {
    for (std::size_t file = 0; has_sites && file < sources.size(); ++file) {
        const TokenList tokens(sources[file]);
        const std::map<std::size_t, std::string> added = insertions_for(tokens, sites_);
        files_[file].text = with_insertions(sources[file].text, added);
        for (const auto& [offset, text] : added)
            insertions_.emplace_back(tokens.place_at(offset), static_cast<int>(text.size()));
    }
}

Location RewrittenSources::original(Location where) const {
    for (const auto& [place, length] : insertions_) {
        if (is_same_line(place, where) && place.column < where.column)
            where.column = std::max(place.column, where.column - length);
    }
    return where;
}

}  // namespace grader::cpp
