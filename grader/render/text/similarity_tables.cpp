#include "render/text/similarity_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "render/text/table.hpp"

namespace grader::render {
namespace {

using similarity::Leads;
using similarity::Pair;

std::string kinds_of_quirk(const Pair& pair) {
    std::vector<std::string> kinds;
    if (pair.is_identical) kinds.emplace_back("identical files");
    for (const similarity::Quirk& quirk : pair.quirks) {
        if (std::ranges::count(kinds, name_of(quirk.kind)) == 0)
            kinds.push_back(name_of(quirk.kind));
    }
    return join(kinds, ", ");
}

std::string leads_text(const Leads& leads) {
    constexpr std::size_t most_listed = 20;
    std::vector<Row> rows = {{"score", "student", "student", "also in common"}};
    std::size_t count = 0;
    for (const Pair& pair : leads.pairs) {
        if (!leads.stands_out(pair) || ++count > most_listed) continue;
        rows.push_back({shown_score(pair.score), shorten(label_of(leads.programs[pair.a]), 36),
                        shorten(label_of(leads.programs[pair.b]), 36), kinds_of_quirk(pair)});
    }
    std::string compared = counted(leads.closest.size(), "program");
    if (leads.past_compared > 0)
        compared += " of the class and " + counted(leads.past_compared, "past one");
    std::string text =
        fmt::format("{}: {} compared, and {} out.\n", printable_line(leads.exercise), compared,
                    count == 0   ? "no pair stands"
                    : count == 1 ? "1 pair stands"
                                 : counted(count, "pair") + " stand");
    if (count > 0) text += render_table(rows, {0});
    std::vector<std::string> short_ones;
    for (const std::size_t i : leads.too_short) short_ones.push_back(label_of(leads.programs[i]));
    if (!short_ones.empty())
        text += fmt::format("Too short to tell apart: {}.\n", listed(short_ones));
    return text;
}

}  // namespace

std::string key_of(const similarity::Program& program) {
    return program.past.empty() ? program.key : program.past + "/" + program.key;
}

std::string label_of(const similarity::Program& program) {
    const std::string who = program.name == program.key
                                ? key_of(program)
                                : fmt::format("{} ({})", key_of(program), program.name);
    return program.label.empty() ? who : who + ": " + program.label;
}

std::string shown_score(double score) {
    return fmt::format("{:.1f}", 100 * score);
}

std::string similarity_csv(const similarity::SimilarityReport& found) {
    std::vector<std::pair<const Pair*, const Leads*>> pairs;
    for (const Leads& leads : found.exercises) {
        for (const Pair& pair : leads.pairs) pairs.emplace_back(&pair, &leads);
    }
    std::ranges::stable_sort(pairs, std::greater(),
                             [](const auto& one) { return one.first->score; });
    std::vector<Row> rows = {{"exercise", "student_a", "student_b", "score", "stands_out",
                              "code_score", "evidence", "name_a", "name_b", "file_a", "file_b"}};
    for (const auto& [pair, leads] : pairs) {
        const similarity::Program& a = leads->programs[pair->a];
        const similarity::Program& b = leads->programs[pair->b];
        rows.push_back({leads->exercise, key_of(a), key_of(b), shown_score(pair->score),
                        leads->stands_out(*pair) ? "yes" : "no", shown_score(pair->likeness),
                        kinds_of_quirk(*pair), a.name, b.name, a.label, b.label});
    }
    return render_csv(rows);
}

std::string key_csv(const std::vector<similarity::Program>& owners) {
    std::vector<Row> rows = {{"shown_as", "student", "name"}};
    for (const similarity::Program& owner : owners)
        rows.push_back({fmt::format("Student {}", rows.size()), key_of(owner), owner.name});
    return render_csv(rows);
}

std::string similarity_text(const similarity::SimilarityReport& found) {
    std::string text;
    for (const Leads& leads : found.exercises)
        text += (text.empty() ? "" : "\n") + leads_text(leads);
    return text + render_list("Skipped", found.remarks) +
           "\nThese are leads, not verdicts. Read both programs before you conclude anything.\n";
}

}  // namespace grader::render
