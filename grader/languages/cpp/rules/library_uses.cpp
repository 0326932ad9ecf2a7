#include "languages/cpp/rules/library_uses.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "engine/language/language.hpp"
#include "languages/cpp/build/driver.hpp"
#include "languages/cpp/rules/name_lookup.hpp"
#include "languages/cpp/rules/own_units.hpp"
#include "model/finding_at.hpp"

namespace grader::cpp {
namespace {

std::vector<Location> in_order(std::vector<Location> places) {
    std::ranges::sort(places, {},
                      [](const Location& place) { return std::pair(place.file, place.line); });
    places.erase(std::unique(places.begin(), places.end(), is_same_line), places.end());
    return places;
}

// <cstdlib> and <stdlib.h> are one header, and so are <queue> and the <bits/stl_queue.h> in it.
std::string header_key(std::string_view written) {
    std::string name(written.substr(written.rfind('/') + 1));
    if (name.starts_with("stl_") && name.ends_with(".h")) return name.substr(4, name.size() - 6);
    const std::string stem = name.substr(0, name.size() - 2);
    const bool is_from_c =
        is_among(stem,
                 "assert ctype errno float limits locale math setjmp signal stdarg "
                 "stddef stdint stdio stdlib string time wchar");
    return name.ends_with(".h") && is_from_c ? "c" + stem : name;
}

bool is_standard(std::string_view header) {
    return !contains(header_key(header), ".");
}

}  // namespace

bool counts_as_header(std::string_view written, std::string_view header) {
    const std::string key = header_key(written);
    return key == header_key(header) || (is_standard(header) && is_among(key, "stdc++.h extc++.h"));
}

LibraryUses::LibraryUses(Toolchain& toolchain, BuildRequest request, std::vector<Harness> harnesses)
    : toolchain_(toolchain),
      settings_{followed_by(request.flags, {"-w"}), build_limits_for(request.memory)},
      request_(std::move(request)),
      harnesses_(std::move(harnesses)),
      files_(request_.all_files(), request_.prelude),
      users_([this] { return read_users(); }) {
    for (const std::size_t file : outermost_files(files_, request_.sources.size())) {
        const std::size_t shown = provided_includer(files_, file).value_or(file);
        if (auto unit = preprocess(unit_showing(files_, shown))) {
            units_.push_back(std::move(*unit));
            continue;
        }
        for (const std::size_t part : files_.with_includes(file))
            units_.push_back(as_written(files_[part]));
    }
    for (const Preprocessed& unit : units_) {
        for (const PlacedToken& token : unit.tokens) {
            if (token.is_students()) live_lines_.emplace(token.file, token.line);
        }
    }
}

std::optional<Preprocessed> LibraryUses::preprocess(Unit unit, const Flags& options) const {
    unit.leading_includes.clear();
    const StepResult result = toolchain_.compile(
        unit, {followed_by(settings_.flags, options), settings_.limits, {"-E", "-dI"}});
    if (!result.product) return std::nullopt;
    return read_preprocessed(result.product->read(), files_);
}

LibraryUses::Units LibraryUses::read_users() const {
    Units users;
    std::set<std::string> seen;
    const auto add = [&](const Unit& unit, const Flags& options) {
        if (!seen.insert(unit.files[0].path + unit.files[0].text).second) return;
        if (auto user = preprocess(unit, options)) users.push_back(std::move(*user));
    };
    for (const Harness& harness : harnesses_) {
        for (const std::string& source : followed_by(harness.required, harness.helpers)) {
            const HarnessUnit user = unit_of_harness(request_, harness, source);
            if (!user.student_files.empty()) add(user.unit, harness.compile_options);
        }
    }
    const std::size_t own_files = request_.sources.size();
    for (std::size_t file = 0; file < files_.size(); ++file) {
        if (!is_source_name(files_[file].name)) continue;
        if (file < own_files && request_.function)
            add(files_.unit(file, call_source(*request_.function)), {});
        if (file >= own_files && *files_.with_includes(file).begin() < own_files)
            add(files_.unit(file), {});
    }
    return users;
}

// Whether it stands under an #if, which a macro of the tests may turn the other way.
bool LibraryUses::is_switched_off(std::string_view word) const {
    for (const SourceFile& file : std::span(files_.files()).first(request_.sources.size())) {
        for (const Token& token : tokenize(file.text)) {
            const bool is_included = include_at(token) && contains(token.text, word);
            if ((is_included || token.text == word) && !live_lines_.contains({&file, token.line}))
                return true;
        }
    }
    return false;
}

std::vector<Location> LibraryUses::includes_of(const std::string& header) const {
    std::vector<Location> places;
    const auto search = [&](const Preprocessed& unit) {
        for (const PlacedToken& token : unit.tokens) {
            const auto include = token.is_students() ? include_at(token) : std::nullopt;
            if (!include || !counts_as_header(include->name, header)) continue;
            const auto meant = files_.meant_by(
                include->name, static_cast<std::size_t>(token.file - files_.files().data()));
            // A rule may be about a provided header, but none of those is a standard one.
            const bool is_other_file =
                meant && include->form == Include::Form::quoted &&
                (is_standard(header) || files_.origin(*meant) == Origin::student);
            if (!is_other_file) places.push_back({token.file->name, token.line});
        }
    };
    std::ranges::for_each(units_, search);
    if (is_switched_off(header)) std::ranges::for_each(*users_, search);
    return in_order(places);
}

// A macro leaves no trace of its name, so it shows as a word that its line has lost.
std::vector<Location> LibraryUses::macro_uses_of(const std::string& word) const {
    for (const Preprocessed& unit : units_) {
        if (std::ranges::count(unit.tokens, word, &Token::text) > 0) return {};
    }
    std::vector<Location> places;
    for (const SourceFile& file : files_.files()) {
        for (const Token& token : tokenize(file.text)) {
            const std::vector<std::string> words = words_of(token);
            if (words.size() > 1 && words[0] == "define" && words[1] == word) return {};
            if (token.text == word && live_lines_.contains({&file, token.line}))
                places.push_back({file.name, token.line});
        }
    }
    return places;
}

// The preprocessor puts what a macro stands for on the line that uses the macro.
bool LibraryUses::comes_from_provided_macro(const PlacedToken& use) const {
    bool is_in_provided_macro = false;
    for (const SourceFile& file : files_.files()) {
        const bool is_students = origin_of(file.name) == Origin::student;
        bool is_in_statement = false;
        for (const Token& token : tokenize(file.text)) {
            const std::vector<std::string> words = words_of(token);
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
    std::vector<Location> linked;
    bool is_defined = false;
    bool depends_on_users = is_switched_off(name.substr(name.rfind(':') + 1));
    const auto search = [&](const Preprocessed& unit) {
        const NameUses uses = look_up(name, unit, toolchain_, settings_);
        for (const auto& [tokens, list] :
             {std::pair{&uses.sure, &places}, {&uses.left_to_linker, &linked}}) {
            for (const std::size_t at : *tokens) {
                if (!comes_from_provided_macro(unit.tokens[at]))
                    list->push_back({unit.tokens[at].file->name, unit.tokens[at].line});
            }
        }
        is_defined |= uses.defines_function;
        depends_on_users |= uses.depends_on_users;
    };
    std::ranges::for_each(units_, search);
    if (depends_on_users && places.empty()) std::ranges::for_each(*users_, search);
    if (!is_defined) places.insert(places.end(), linked.begin(), linked.end());
    return in_order(places);
}

}  // namespace grader::cpp
