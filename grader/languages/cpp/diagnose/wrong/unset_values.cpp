#include "languages/cpp/diagnose/wrong/unset_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "languages/cpp/syntax/declarations.hpp"
#include "languages/cpp/syntax/token_list.hpp"

namespace grader::cpp {
namespace {

constexpr std::size_t most_sites = 500;

constexpr std::string_view fill_functions =
    "extern \"C\" void* grader_unset(unsigned long, const volatile void*, unsigned long); "
    "extern \"C\" void* grader_malloc(unsigned long, unsigned long); struct grader_site; "
    "void* operator new(decltype(sizeof 0), grader_site*); "
    "void* operator new[](decltype(sizeof 0), grader_site*); ";

}  // namespace

class RewrittenSources::FileRewriter {
public:
    FileRewriter(RewrittenSources& all, const SourceFile& source)
        : all_(all), source_(source), tokens_(source) {}

    SourceFile run() {
        const Declarations outline = declarations_in(tokens_);
        for (const UnsetVariable& variable : outline.unset_variables) fill_variable(variable);
        for (std::size_t i = 1; i < tokens_.size(); ++i) fill_heap(i);
        if (added_.empty()) return source_;
        for (const std::size_t start : outline.starts_after_directives)
            added_[tokens_.offset_of(start)].insert(0, fill_functions);
        SourceFile file = source_;
        file.text = with_insertions(source_.text, added_);
        for (const auto& [offset, text] : added_)
            all_.insertions_.push_back({tokens_.place_at(offset), static_cast<int>(text.size())});
        return file;
    }

private:
    // False if there are too many.
    bool add_site(std::size_t token, std::string_view variable) {
        if (all_.sites_.size() == most_sites) return false;
        all_.sites_.push_back({tokens_.place_of(token), std::string(variable)});
        return true;
    }

    void fill_variable(const UnsetVariable& variable) {
        const std::string_view name = tokens_[variable.name];
        if (!add_site(variable.name, name)) return;
        std::string element(name);
        for (int i = 0; i < variable.dimensions; ++i) element += "[0]";
        added_[tokens_.offset_of(variable.semicolon) + 1] +=
            fmt::format("grader_unset({0}, &{1}, __is_trivial(__typeof__({2})) ? sizeof {1} : 0);",
                        all_.sites_.size(), name, element);
    }

    void fill_heap(std::size_t i) {
        if (tokens_[i] == "new" && tokens_[i - 1] != "operator" && tokens_[i + 1] != "(" &&
            add_site(i, "")) {
            added_[tokens_.offset_of(i) + tokens_[i].size()] +=
                fmt::format("(static_cast<grader_site*>((void*){}))", all_.sites_.size());
        }
        if (tokens_[i] == "malloc" && tokens_[i + 1] == "(" && tokens_.is_one_of(i - 1, ") ( =") &&
            add_site(i, "")) {
            added_[tokens_.offset_of(i)] += "grader_";
            added_[tokens_.offset_of(i + 1) + 1] += fmt::format("{}, ", all_.sites_.size());
        }
    }

    RewrittenSources& all_;
    const SourceFile& source_;
    const TokenList tokens_;
    std::map<std::size_t, std::string> added_;  // By offset.
};

RewrittenSources::RewrittenSources(const std::vector<SourceFile>& sources) {
    for (const SourceFile& source : sources) files_.push_back(FileRewriter(*this, source).run());
}

Location RewrittenSources::original(Location where) const {
    for (const auto& [place, length] : insertions_) {
        if (place.file == where.file && place.line == where.line && place.column < where.column)
            where.column = std::max(place.column, where.column - length);
    }
    return where;
}

}  // namespace grader::cpp
