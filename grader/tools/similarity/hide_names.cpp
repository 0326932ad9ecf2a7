// Taking the names out of a report, so that a case can be shown to others.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "tools/similarity/leads.hpp"
#include "tools/similarity/reading.hpp"

namespace grader::similarity {
namespace {

std::string owner_of(const Program& program) {
    return program.past.empty() ? program.key : program.past + "/" + program.key;
}

// In the order of a hash that takes in their code, which nobody can work out from a roster.
std::map<Digest, const Program*> shuffled_owners(const SimilarityReport& report) {
    std::map<Digest, const Program*> shuffled;
    std::set<std::string> seen;
    for (const Leads& leads : report.exercises) {
        for (const Program& program : leads.programs) {
            if (seen.insert(owner_of(program)).second)
                shuffled[hash_of_parts({program.past, program.key, program.files.at(0).text})] =
                    &program;
        }
    }
    return shuffled;
}

// Every list would otherwise be in the order of the real names.
void reorder(Leads& leads, const std::vector<std::size_t>& numbers) {
    std::vector<std::size_t> order(numbers.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) {
        return std::pair(!leads.programs[i].past.empty(), numbers[i]);
    });
    std::vector<std::size_t> place(order.size());
    std::vector<Program> programs;
    for (const std::size_t i : order) {
        place[i] = programs.size();
        programs.push_back(std::move(leads.programs[i]));
    }
    leads.programs = std::move(programs);
    const auto move_all = [&](std::vector<std::size_t>& list) {
        for (std::size_t& i : list) i = place[i];
        std::ranges::sort(list);
    };
    move_all(leads.too_short);
    std::ranges::for_each(leads.groups, move_all);
    for (Pair& pair : leads.pairs) {
        pair.a = place[pair.a];
        pair.b = place[pair.b];
        if (pair.a < pair.b) continue;
        std::swap(pair.a, pair.b);
        for (MatchingPart& part : pair.parts) std::swap(part.in_a, part.in_b);
    }
    std::ranges::sort(leads.pairs, {},
                      [](const Pair& pair) { return std::tuple(-pair.score, pair.a, pair.b); });
}

}  // namespace

std::vector<Program> hide_names(SimilarityReport& report, std::vector<Program> owners) {
    std::map<std::string, std::size_t> number_of;
    for (std::size_t i = 0; i < owners.size(); ++i) number_of[owner_of(owners[i])] = i + 1;
    for (const auto& [hash, owner] : shuffled_owners(report)) {
        if (number_of.emplace(owner_of(*owner), owners.size() + 1).second)
            owners.push_back({owner->key, owner->name, owner->past});
    }
    for (Leads& leads : report.exercises) {
        std::vector<std::size_t> numbers;
        for (Program& program : leads.programs) {
            numbers.push_back(number_of.at(owner_of(program)));
            const std::string key = fmt::format("Student {}", numbers.back());
            Program hidden{key, key, program.past.empty() ? "" : "past"};
            for (const SourceFile& file : program.files) {
                const std::string name = fmt::format("file {}", hidden.files.size() + 1);
                hidden.files.push_back({name, compared_language().reading()->without_names(
                                                  file.text, leads.given_text)});
            }
            if (!program.label.empty())
                hidden.label =
                    fmt::format("program {}", std::ranges::count(numbers, numbers.back()));
            program = std::move(hidden);
        }
        for (Pair& pair : leads.pairs) {
            for (Quirk& quirk : pair.quirks) quirk.text.clear();
        }
        reorder(leads, numbers);
    }
    if (!report.remarks.empty())
        report.remarks = {fmt::format(
            "{} on what was skipped would name students, and can be read without --hide-names.",
            counted(report.remarks.size(), "remark"))};
    return owners;
}

}  // namespace grader::similarity
