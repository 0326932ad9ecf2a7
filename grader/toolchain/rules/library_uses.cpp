#include "toolchain/rules/library_uses.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "toolchain/rules/name_lookup.hpp"
#include "toolchain/rules/own_units.hpp"

namespace grader::toolchain {
namespace {

std::vector<SourceFile> plain_files(BuildRequest request) {
    request.sources = without_disguises(std::move(request.sources));
    return request.all_files();
}

std::vector<Location> in_order(std::vector<Location> places) {
    const auto key = [](const Location& place) { return std::pair(place.file, place.line); };
    std::ranges::sort(places, {}, key);
    const auto is_same = [&](const Location& a, const Location& b) { return key(a) == key(b); };
    places.erase(std::unique(places.begin(), places.end(), is_same), places.end());
    return places;
}

// <cstdlib> and <stdlib.h> are one header, and so are <queue> and the <bits/stl_queue.h> in it.
std::string header_key(std::string_view written) {
    std::string name(written.substr(written.rfind('/') + 1));
    if (name.starts_with("stl_") && name.ends_with(".h")) return name.substr(4, name.size() - 6);
    static const std::vector<std::string> from_c = split_words(
        "assert ctype errno float limits locale math setjmp signal stdarg stddef stdint stdio "
        "stdlib string time wchar");
    const std::string stem = name.substr(0, name.size() - 2);
    return name.ends_with(".h") && std::ranges::count(from_c, stem) > 0 ? "c" + stem : name;
}

}  // namespace

LibraryUses::LibraryUses(BuildSteps& steps, const BuildRequest& request)
    : steps_(steps),
      settings_{followed_by(request.flags, {"-w"}), build_limits_for(request.memory)},
      files_(plain_files(request)),
      staging_(files_, request.prelude) {
    StepSettings preprocessing = settings_;
    preprocessing.own_options = {"-E", "-dI"};
    for (const std::size_t file : outermost_files(files_, staging_, request.sources.size())) {
        Unit unit = unit_showing(files_, provided_includer(files_, staging_, file).value_or(file),
                                 request.prelude);
        unit.leading_includes.clear();
        if (const StepResult result = steps.compile(unit, preprocessing); result.product) {
            units_.push_back(read_preprocessed(result.product->read(), files_, staging_));
            continue;
        }
        for (const std::size_t part : staging_.with_includes(file))
            units_.push_back(as_written(files_[part]));
    }
}

std::vector<Location> LibraryUses::includes_of(const std::string& header) const {
    const std::string key = header_key(header);
    const bool is_standard = !contains(key, ".");
    std::vector<Location> places;
    for (const Preprocessed& unit : units_) {
        for (const PlacedToken& token : unit.tokens) {
            if (token.kind != TokenKind::directive || !token.is_students()) continue;
            const std::string line = replace_all(replace_all(token.text, "include_next", "include"),
                                                 "#import", "#include");
            for (const Include& include : includes_in(line)) {
                const auto meant = staging_.meant_by(
                    include.name, static_cast<std::size_t>(token.file - files_.data()));
                // A rule may be about a provided header, but none of those is a standard one.
                const bool is_other_file =
                    meant && include.form == Include::Form::quoted &&
                    (is_standard || origin_of(files_[*meant].name) == Origin::student);
                const std::string written = header_key(include.name);
                if (!is_other_file && (written == key || (is_standard && (written == "stdc++.h" ||
                                                                          written == "extc++.h"))))
                    places.push_back({token.file->name, token.line});
            }
        }
    }
    return in_order(places);
}

// A macro leaves no trace of its name, so it shows as a word that its line has lost.
std::vector<Location> LibraryUses::macro_uses_of(const std::string& word) const {
    std::set<std::pair<const SourceFile*, int>> live;
    for (const Preprocessed& unit : units_) {
        for (const PlacedToken& token : unit.tokens) {
            if (token.text == word) return {};
            if (token.is_students()) live.emplace(token.file, token.line);
        }
    }
    std::vector<Location> places;
    for (const SourceFile& file : files_) {
        for (const Token& token : tokenize(file.text)) {
            const std::vector<std::string> words =
                token.kind == TokenKind::directive ? words_of(token) : std::vector<std::string>();
            if (words.size() > 1 && words[0] == "define" && words[1] == word) return {};
            if (token.text == word && live.contains({&file, token.line}))
                places.push_back({file.name, token.line});
        }
    }
    return places;
}

// The preprocessor puts what a macro stands for on the line that uses the macro.
bool LibraryUses::comes_from_provided_macro(const PlacedToken& use) const {
    bool is_in_provided_macro = false;
    for (const SourceFile& file : files_) {
        const bool is_students = origin_of(file.name) == Origin::student;
        bool is_in_statement = false;
        for (const Token& token : tokenize(file.text)) {
            const std::vector<std::string> words =
                token.kind == TokenKind::directive ? words_of(token) : std::vector<std::string>();
            const bool is_macro = !words.empty() && words[0] == "define";
            const bool has_it = is_macro && std::ranges::count(words, use.text) > 0;
            is_in_provided_macro |= has_it && !is_students;
            is_in_statement = &file == use.file &&
                              (token.line == use.line || (is_in_statement && token.text != ";"));
            if ((is_in_statement && token.text == use.text) ||
                (is_students && (has_it || (is_macro && contains(token.text, "##")))))
                return false;
        }
    }
    return is_in_provided_macro;
}

std::vector<Location> LibraryUses::uses_of(const std::string& name) const {
    std::vector<Location> places =
        contains(name, "::") || is_keyword(name) ? std::vector<Location>() : macro_uses_of(name);
    for (const Preprocessed& unit : units_) {
        for (const std::size_t at : tokens_that_name(name, unit, steps_, settings_)) {
            if (!comes_from_provided_macro(unit.tokens[at]))
                places.push_back({unit.tokens[at].file->name, unit.tokens[at].line});
        }
    }
    return in_order(places);
}

}  // namespace grader::toolchain
