// Taking the names out of a report, so that a case can be shown to others.
#include <fmt/format.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "lms/roster.hpp"
#include "similarity/leads.hpp"
#include "toolchain/source/lexer.hpp"

namespace grader::similarity {
namespace {

using NameWords = std::set<std::string>;

bool is_name_byte(char c) {
    return !is_ascii(c) || is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z');
}

// Calls `change` on each run of letters and digits, and puts the rest back as it was.
std::string with_words_changed(std::string_view text, const auto& change) {
    std::string out;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
        const bool is_word = is_name_byte(text[start]);
        while (end < text.size() && is_name_byte(text[end]) == is_word) ++end;
        const std::string_view piece = text.substr(start, end - start);
        out += is_word ? change(piece) : std::string(piece);
    }
    return out;
}

// Canvas knows Jane Doe only as doejane, and she may sign as Jane Doe or JaneDoe.
void add_name_words(NameWords& names, std::string_view name) {
    constexpr std::size_t shortest_part = 3;
    const std::vector<std::string> words = lms::words_of_name(name);
    // In a comment, O'Neil is two words.
    if (const std::size_t mark = name.find('\''); mark != std::string_view::npos)
        add_name_words(names, name.substr(mark + 1));
    for (const std::string& word : words) {
        if (word.size() < 2) continue;
        names.insert(word);
        for (const std::string& other : words) names.insert(word + other);
        for (std::size_t cut = shortest_part;
             words.size() == 1 && cut + shortest_part <= word.size(); ++cut)
            names.insert(
                {word.substr(0, cut), word.substr(cut), word.substr(cut) + word.substr(0, cut)});
    }
}

std::string masked(std::string_view text, const NameWords& names) {
    return with_words_changed(text, [&](std::string_view word) {
        const auto is_name = [&](const std::string& part) { return names.contains(part); };
        return std::ranges::any_of(lms::words_of_name(replace_all(word, "’", " ")), is_name)
                   ? "•••"
                   : std::string(word);
    });
}

// In the code itself, a student called Max must not lose std::max.
std::string masked_source(const std::string& source, const NameWords& names) {
    std::string out;
    std::string_view rest = source;
    for (const toolchain::Token& token : toolchain::tokenize(source)) {
        const auto start = static_cast<std::size_t>(token.text.data() - rest.data());
        const bool is_text = token.kind == toolchain::TokenKind::quoted ||
                             token.kind == toolchain::TokenKind::directive;
        out += masked(rest.substr(0, start), names);
        out += is_text ? masked(token.text, names) : std::string(token.text);
        rest.remove_prefix(start + token.text.size());
    }
    return out + masked(rest, names);
}

// A file is often named after its author.
void hide_in_files(Program& program, const NameWords& names) {
    std::size_t number = 0;
    for (SourceFile& file : program.files) {
        const std::string name = fmt::format("file {}", ++number);
        if (file.name == program.label) program.label = name;
        file = {name, masked_source(file.text, names)};
    }
}

}  // namespace

void hide_names(SimilarityReport& report, const std::set<std::string>& known_names) {
    // A copy may carry the name of whoever it came from, so everyone's is masked everywhere.
    NameWords names;
    for (const std::string& name : known_names) add_name_words(names, name);
    std::map<Digest, std::size_t> numbers;  // In an order that says nothing.
    const auto identity_of = [](const Program& program) {
        return hash_of_parts({program.past, program.key});
    };
    for (const Leads& leads : report.exercises) {
        for (const Program& program : leads.programs) {
            numbers[identity_of(program)] = 0;
        }
    }
    std::size_t count = 0;
    for (auto& [identity, number] : numbers) number = ++count;
    for (Leads& leads : report.exercises) {
        for (Program& program : leads.programs) {
            program.key = program.name =
                fmt::format("Student {}", numbers.at(identity_of(program)));
            if (!program.past.empty()) program.past = "past";
            program.authors.clear();
            hide_in_files(program, names);
        }
        for (Pair& pair : leads.pairs) {
            for (Quirk& quirk : pair.quirks) quirk.text = masked(quirk.text, names);
        }
    }
    if (!report.remarks.empty())
        report.remarks = {fmt::format(
            "{} on what was skipped would name students, and can be read without --hide-names.",
            counted(report.remarks.size(), "remark"))};
}

}  // namespace grader::similarity
