#include "course/lms/roster.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace grader::lms {

Roster::Roster(std::vector<Person> people, const std::vector<std::string>& cells)
    : people_(std::move(people)) {
    for (std::size_t i = 0; i < people_.size(); ++i) {
        for (const std::string& id : people_[i].ids) by_id_[loose_id(id)].insert(i);
        by_name_.emplace(sorted_words_of_name(people_[i].name), i);
    }
    by_id_.erase("");
    by_name_.erase(std::vector<std::string>());
    for (const std::string& cell : cells) cells_.insert(loose_id(cell));
}

const Person* Roster::with_id(std::string_view id) const {
    const auto found = by_id_.find(loose_id(id));
    if (found == by_id_.end() || found->second.size() > 1) return nullptr;
    return &people_[*found->second.begin()];
}

std::vector<const Person*> Roster::named(std::string_view name) const {
    std::vector<const Person*> found;
    for (auto [it, end] = by_name_.equal_range(sorted_words_of_name(name)); it != end; ++it)
        found.push_back(&people_[it->second]);
    return found;
}

bool Roster::mentions(std::string_view text) const {
    return cells_.contains(loose_id(text));
}

std::string loose_id(std::string_view id) {
    std::string loose = to_lower(id);
    if (!loose.empty() && std::ranges::all_of(loose, is_digit))
        loose.erase(0, std::min(loose.find_first_not_of('0'), loose.size() - 1));
    return loose;
}

std::vector<std::string> words_of_name(std::string_view name) {
    constexpr auto folding =
        static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                                       UTF8PROC_STRIPMARK | UTF8PROC_LUMP);
    const auto decompose = [&](std::vector<utf8proc_int32_t>& into) {
        return utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(name.data()),
                                  std::ssize(name), into.data(), std::ssize(into), folding);
    };
    std::vector<utf8proc_int32_t> characters;
    const utf8proc_ssize_t count = decompose(characters);
    if (count < 0) return split_words(name);
    characters.resize(static_cast<std::size_t>(count));
    decompose(characters);

    std::string text;
    for (const utf8proc_int32_t character : characters) {
        const char category = utf8proc_category_string(character)[0];
        std::array<utf8proc_uint8_t, 4> bytes{};
        if (category == 'L' || category == 'N') {
            text.append(bytes.begin(),
                        bytes.begin() + utf8proc_encode_char(character, bytes.data()));
        } else if (character != '\'') {  // O'Neil is ONeil in a file name.
            text += ' ';
        }
    }
    return split_words(text);
}

std::vector<std::string> sorted_words_of_name(std::string_view name) {
    std::vector<std::string> words = words_of_name(name);
    std::ranges::sort(words);
    return words;
}

std::string letters_of_name(std::string_view name) {
    return join(words_of_name(name), "");
}

bool may_be_one_name(std::string_view a, std::string_view b) {
    const std::vector<std::string> others = words_of_name(b);
    // 철수 김 in English is 김철수 in Korean.
    const auto is_turned = [](std::string_view parted, std::string_view whole) {
        std::vector<std::string> words = words_of_name(parted);
        std::ranges::reverse(words);
        return join(words, "") == letters_of_name(whole);
    };
    return letters_of_name(a) == join(others, "") || is_turned(a, b) || is_turned(b, a) ||
           std::ranges::any_of(words_of_name(a), [&](const std::string& word) {
               return word.size() > 1 && std::ranges::count(others, word) > 0;
           });
}

}  // namespace grader::lms
