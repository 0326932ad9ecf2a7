#include "tools/similarity/quirks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "engine/language/syntax.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::similarity {
namespace {

// Words that programs often misspell. The class's own words would not do: without a dictionary,
// `istream` looks like a slip of `iostream`.
constexpr std::string_view usual_words =
    "address adjacent algorithm allocate already answer argument array balance because before "
    "between boolean boundary breadth buffer calculate capacity character check children column "
    "compare component condition constructor coordinate count current delete destination "
    "destructor different dimension direction distance duplicate element empty exception explore "
    "first function graph height horizontal increment index initial initialize input integer "
    "iterator largest length location matrix maximum memory message middle minimum negative "
    "neighbor neighbour number operation original output parameter parent position positive "
    "possible previous queue receive recursion recursive remove result return search second "
    "separate shortest smallest solution source string student successful target temporary through "
    "traverse unvisited update value variable vector vertex vertical vertices visit visited weight "
    "width";
// The slips of those that are English words too.
constexpr std::string_view other_words = "breath pervious sting though trough wight";

bool is_letter(char c) {
    return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

// Only letters and digits, so that layout and the kind of comment make no difference.
std::string essence_of(std::string_view text) {
    std::string spaced = to_lower(text);
    std::ranges::replace_if(
        spaced, [](char c) { return is_ascii(c) && !is_letter(c) && !is_digit(c); }, ' ');
    return join(split_words(spaced), " ");
}

void add_phrase(std::set<Quirk>& quirks, QuirkKind kind, std::string_view text) {
    constexpr std::size_t narrowest = 16;
    constexpr std::size_t widest = 120;
    const std::string essence = essence_of(text);
    if (display_width(essence) >= narrowest)
        quirks.insert({kind, shorten(printable_line(essence), widest)});
}

// One slip of the fingers: two letters swapped, or one left out or doubled. The last letter stays,
// since `visite` and `columns` are no slips.
std::set<std::string> all_misspellings() {
    std::set<std::string> slips;
    for (const std::string& word : split_words(usual_words)) {
        for (std::size_t i = 1; i + 1 < word.size(); ++i) {
            slips.insert({std::string(word).replace(i, 2, std::string{word[i + 1], word[i]}),
                          std::string(word).erase(i, 1), std::string(word).insert(i, 1, word[i])});
        }
    }
    for (const std::string& right : split_words(fmt::format("{} {}", usual_words, other_words)))
        slips.erase(right);
    return slips;
}

// visitedCount and visited_count both give two.
void add_misspellings(std::set<Quirk>& quirks, std::string_view text) {
    constexpr std::size_t shortest_word = 5;
    static const std::set<std::string> misspellings = all_misspellings();
    std::string word;
    for (std::size_t i = 0; i <= text.size(); ++i) {
        const char c = i < text.size() ? text[i] : ' ';
        const bool starts_word = c != to_lower(c) && i > 0 && text[i - 1] == to_lower(text[i - 1]);
        if (!is_letter(c) || starts_word) {
            if (word.size() >= shortest_word && misspellings.contains(word))
                quirks.insert({QuirkKind::misspelling, word});
            word.clear();
        }
        if (is_letter(c)) word += to_lower(c);
    }
}

}  // namespace

std::vector<Quirk> quirks_in(const std::vector<SourceFile>& files) {
    constexpr std::size_t most_quirks = 2000;
    std::set<Quirk> quirks;
    const auto add_comments = [&](std::string_view gap) {
        if (trim(gap).empty()) return;
        for (const std::string& line : split_lines(gap))
            add_phrase(quirks, QuirkKind::comment, line);
    };
    for (const SourceFile& file : files) {
        std::string_view rest = file.text;
        for (const Token& token : syntax_of(file.name)->tokens(file.text)) {
            const auto start = static_cast<std::size_t>(token.text.data() - rest.data());
            add_comments(rest.substr(0, start));
            if (token.kind == TokenKind::quoted) add_phrase(quirks, QuirkKind::string, token.text);
            rest.remove_prefix(start + token.text.size());
        }
        add_comments(rest);
        add_misspellings(quirks, file.text);
    }
    std::vector<Quirk> listed(quirks.begin(), quirks.end());
    listed.resize(std::min(listed.size(), most_quirks));
    return listed;
}

// Printing nothing, 0 or -1 is how many mistakes end.
std::vector<Quirk> wrong_answers_in(const Result& result) {
    std::vector<Quirk> answers;
    for (const GroupResult& group : result.groups) {
        for (const CaseResult& item : group.cases) {
            if (item.verdict != Verdict::wa) continue;
            const std::string said =
                join(split_words(item.evidence ? item.evidence->actual.text : english(item.report)),
                     " ");
            if (said.empty() || said == "0" || said == "-1" ||
                (!item.evidence && group.style != CaseStyle::tests))
                continue;
            answers.push_back(
                {QuirkKind::wrong_answer, fmt::format("{}/{}: {}", group.name, item.name, said)});
        }
    }
    return answers;
}

RareQuirks::RareQuirks(const std::vector<std::vector<Quirk>>& programs,
                       const std::vector<SourceFile>& handed_out)
    : by_program_(programs.size()) {
    // What more programs share is a habit, and no evidence.
    constexpr std::size_t programs_for_each_holder = 8;
    constexpr std::size_t largest_ring = 5;
    const std::size_t most_holders =
        std::clamp<std::size_t>(programs.size() / programs_for_each_holder, 2, largest_ring);
    std::map<Quirk, std::vector<std::size_t>> holders;
    for (std::size_t i = 0; i < programs.size(); ++i) {
        for (const Quirk& quirk : programs[i]) holders[quirk].push_back(i);
    }
    std::string given;
    for (const SourceFile& file : handed_out) given += essence_of(file.text) + " ";
    for (const auto& [quirk, owners] : holders) {
        if (owners.size() < 2 || owners.size() > most_holders ||
            contains(given, replace_all(quirk.text, "…", "")))
            continue;
        for (const std::size_t owner : owners) by_program_[owner].push_back(rare_.size());
        rare_.push_back({quirk, owners});
    }
}

std::vector<Quirk> RareQuirks::shared_by(std::size_t a, std::size_t b) const {
    std::vector<Quirk> shared;
    for (const std::size_t place : by_program_[a]) {
        if (std::ranges::count(rare_[place].holders, b) > 0) shared.push_back(rare_[place].quirk);
    }
    return shared;
}

std::vector<std::size_t> RareQuirks::partners_of(std::size_t program) const {
    std::set<std::size_t> partners;
    for (const std::size_t place : by_program_[program])
        partners.insert(rare_[place].holders.begin(), rare_[place].holders.end());
    partners.erase(program);
    return {partners.begin(), partners.end()};
}

}  // namespace grader::similarity
