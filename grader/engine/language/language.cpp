#include "engine/language/language.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace grader {
namespace {

bool has_ending_among(std::string_view name, const std::vector<std::string>& endings) {
    const std::size_t dot = name.rfind('.');
    return dot != std::string_view::npos &&
           std::ranges::count(endings, to_lower(name.substr(dot))) > 0;
}

Message one_of(std::vector<std::string> words) {
    const std::string last = words.back();
    words.pop_back();
    return words.empty() ? verbatim(last)
                         : Message("list.either", {{"others", words}, {"last", last}});
}

}  // namespace

bool Language::is_source(std::string_view name) const {
    return has_ending_among(name, sources);
}

bool Language::is_header(std::string_view name) const {
    return has_ending_among(name, headers);
}

std::vector<std::string> ids_of(const Languages& languages) {
    std::vector<std::string> ids(languages.size());
    std::ranges::transform(languages, ids.begin(), &Language::id);
    return ids;
}

Message titles_of(const Languages& languages) {
    std::vector<std::string> titles(languages.size());
    std::ranges::transform(languages, titles.begin(), &Language::title);
    return one_of(titles);
}

Message source_endings_of(const Languages& languages) {
    std::vector<std::string> endings;
    for (const Language* language : languages)
        endings.insert(endings.end(), language->sources.begin(), language->sources.end());
    return one_of(endings);
}

const Language* language_of(std::string_view name, const Languages& among) {
    const auto found =
        std::ranges::find_if(among, [&](const Language* one) { return one->owns(name); });
    return found == among.end() ? nullptr : *found;
}

bool is_source_name(std::string_view name) {
    const Language* language = language_of(name);
    return language != nullptr && language->is_source(name);
}

bool is_header_name(std::string_view name) {
    return language_of(name) != nullptr && !is_source_name(name);
}

Languages languages_of(const std::vector<SourceFile>& files) {
    std::map<std::pair<bool, bool>, Languages> by_claim;
    for (const SourceFile& file : files) {
        if (!is_source_name(file.name)) continue;
        Languages& found = by_claim[{!trim(file.text).empty(), file.is_named}];
        if (language_of(file.name, found) == nullptr) found.push_back(language_of(file.name));
    }
    return by_claim.empty() ? Languages{&default_language()} : by_claim.rbegin()->second;
}

Digest hash_of_sources(const std::vector<SourceFile>& files) {
    std::vector<std::string> parts;
    const bool has_choice = std::ranges::count_if(files, is_source_name, &SourceFile::name) > 1;
    for (const SourceFile& file : files) {
        parts.insert(parts.end(), {file.name, file.text});
        if (has_choice && file.is_named) parts.emplace_back();
    }
    return hash_of_parts(parts);
}

Digest hash_of_code(const Submission& submission, const std::vector<std::string>& linked) {
    std::vector<std::string> parts = {hash_of_sources(submission.files)};
    for (const SourceFile& file : submission.spare_files) {
        if (std::ranges::count(linked, file.name) > 0)
            parts.insert(parts.end(), {file.name, file.text});
    }
    return parts.size() == 1 ? parts[0] : hash_of_parts(parts);
}

ExpectedBuilds::ExpectedBuilds(const Workshop& workshop, const Language::ComingBuilds& requests)
    : workshop_(workshop) {
    for (const Language* language : all_languages()) language->expect(workshop, requests);
}

ExpectedBuilds::~ExpectedBuilds() {
    for (const Language* language : all_languages()) language->expect(workshop_, nullptr);
}

void require_out_of_reach(const Workshop& workshop, const std::vector<fs::path>& secrets) {
    std::vector<fs::path> roots;
    for (const Language* language : all_languages()) {
        try {
            std::ranges::copy(language->reach(workshop), std::back_inserter(roots));
        } catch (const Fault&) {  // Nothing runs in a language that this machine lacks.
        }
    }
    for (const fs::path& secret : secrets) {
        const fs::path real = fs::weakly_canonical(fs::absolute(secret));
        for (const fs::path& root : roots) {
            if (!is_within(real, root)) continue;
            throw InputError(
                {secret},
                fmt::format("submissions could read this, since the compiler needs all of {}",
                            root.native()),
                "Move it to another folder.");
        }
    }
}

}  // namespace grader
