// The instructor's page of leads on copied work.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "base/text.hpp"
#include "render/html/page_fields.hpp"
#include "render/html/pages.hpp"
#include "render/text/similarity_tables.hpp"

namespace grader::render {
namespace {

using similarity::Leads;
using similarity::LineRange;
using similarity::MatchingPart;
using similarity::Pair;

// The height is a root, so that one lead shows beside a thousand honest programs.
TemplateFields plot_fields(const Leads& leads) {
    constexpr std::size_t bins = 25;
    const auto bin_of = [](double score) {
        return std::min(bins - 1, static_cast<std::size_t>(score * bins));
    };
    std::array<std::size_t, bins> counts{};
    std::array<bool, bins> stands_out{};
    for (const double score : leads.closest) {
        ++counts.at(bin_of(score));
        stands_out.at(bin_of(score)) |= score >= leads.threshold;
    }
    const auto tallest = static_cast<double>(std::max<std::size_t>(std::ranges::max(counts), 1));
    TemplateFields bars;
    for (std::size_t i = 0; i < bins; ++i) {
        const double height = std::sqrt(static_cast<double>(counts.at(i)) / tallest);
        bars.push_back({{"from", 100 * i / bins},
                        {"to", 100 * (i + 1) / bins},
                        {"count", if_any(counts.at(i))},
                        {"stands_out", stands_out.at(i)},
                        {"height", std::lround(100 * height)}});
    }
    return bars;
}

// `own` and `other` start the anchors of the two sides. A line belongs to the longest part on it.
std::string side_html(const similarity::Program& program, const Pair& pair,
                      std::vector<LineRange> MatchingPart::*side, const std::string& own,
                      const std::string& other) {
    constexpr std::size_t colours = 6;
    constexpr std::size_t most_lines = 2000;
    std::map<std::pair<std::size_t, int>, std::size_t> part_at;
    std::map<std::pair<std::size_t, int>, std::vector<std::size_t>> starts;
    for (std::size_t part = 0; part < pair.parts.size(); ++part) {
        const std::vector<LineRange>& ranges = pair.parts[part].*side;
        starts[{ranges.at(0).file, ranges[0].first}].push_back(part + 1);
        for (const LineRange& range : ranges) {
            for (int line = range.first; line <= range.last; ++line)
                part_at.emplace(std::pair(range.file, line), part);
        }
    }
    TemplateFields files = TemplateFields::array();
    std::size_t shown = 0;
    for (std::size_t file = 0; file < program.files.size(); ++file) {
        TemplateFields lines = TemplateFields::array();
        int number = 0;
        for (const std::string& text : split_lines(program.files[file].text)) {
            const std::pair place(file, ++number);
            if (++shown > most_lines && !starts.contains(place)) continue;
            TemplateFields& line = lines.emplace_back(
                TemplateFields{{"number", number}, {"text", shorten(printable(text), 300)}});
            if (part_at.contains(place)) line["colour"] = part_at[place] % colours + 1;
            if (starts.contains(place)) line["parts"] = starts[place];
        }
        files.push_back({{"file", program.files[file].name}, {"lines", std::move(lines)}});
    }
    return fill_template("similar_side", {{"who", label_of(program)},
                                          {"own", own},
                                          {"other", other},
                                          {"files", std::move(files)},
                                          {"is_cut", shown > most_lines}});
}

std::string pair_html(const Leads& leads, const Pair& pair, const std::string& anchor,
                      bool is_open) {
    constexpr std::size_t most_quirks = 10;
    TemplateFields quirks = TemplateFields::array();
    for (const similarity::Quirk& quirk : pair.quirks) {
        if (quirks.size() < most_quirks)
            quirks.push_back(
                {{"kind", name_of(quirk.kind)}, {"text", shorten(printable(quirk.text), 160)}});
    }
    return fill_template("similar_pair",
                         {{"anchor", anchor},
                          {"open", is_open},
                          {"stands_out", leads.stands_out(pair)},
                          {"score", shown_score(pair.score)},
                          {"likeness", shown_score(pair.likeness)},
                          {"a", label_of(leads.programs[pair.a])},
                          {"b", label_of(leads.programs[pair.b])},
                          {"parts", counted(pair.parts.size(), "matching part")},
                          {"identical", pair.is_identical},
                          {"quirks", quirks},
                          {"left", side_html(leads.programs[pair.a], pair, &MatchingPart::in_a,
                                             anchor + "a", anchor + "b")},
                          {"right", side_html(leads.programs[pair.b], pair, &MatchingPart::in_b,
                                              anchor + "b", anchor + "a")}});
}

TemplateFields labels_of(const Leads& leads, const std::vector<std::size_t>& programs) {
    TemplateFields labels = TemplateFields::array();
    for (const std::size_t i : programs) labels.push_back(label_of(leads.programs[i]));
    return labels;
}

// A group stands where its likeliest pair would, with all of its pairs.
TemplateFields leads_fields(const Leads& leads, std::size_t number) {
    TemplateFields cases = TemplateFields::array();
    std::map<const std::vector<std::size_t>*, std::size_t> place_of_group;
    std::string others;
    std::size_t count = 0;
    std::ptrdiff_t shown_leads = 0;
    for (const Pair& pair : leads.pairs) {
        if (!pair.is_shown) continue;
        const bool is_first = ++count == 1 && number == 1;
        shown_leads += leads.stands_out(pair) ? 1 : 0;
        const std::string html = pair_html(leads, pair, fmt::format("e{}p{}", number, count),
                                           is_first && leads.stands_out(pair));
        const auto group = std::ranges::find_if(leads.groups, [&](const auto& members) {
            return std::ranges::binary_search(members, pair.a);
        });
        if (!leads.stands_out(pair)) {
            others += html;
        } else if (group == leads.groups.end()) {
            cases.push_back({{"pairs", TemplateFields::array({html})}});
        } else {
            const auto [place, is_new] = place_of_group.emplace(&*group, cases.size());
            if (is_new) cases.push_back({{"members", labels_of(leads, *group)}});
            cases[place->second]["pairs"].push_back(html);
        }
    }
    const auto standing_out = std::ranges::count_if(
        leads.pairs, [&](const Pair& pair) { return leads.stands_out(pair); });
    return {{"exercise", leads.exercise},
            {"compared", leads.closest.size()},
            {"past_compared", if_any(leads.past_compared)},
            {"standing_out", standing_out},
            {"threshold", shown_score(leads.threshold)},
            {"bars", plot_fields(leads)},
            {"cases", std::move(cases)},
            {"has_more", standing_out > shown_leads},
            {"others", others},
            {"too_short", labels_of(leads, leads.too_short)}};
}

}  // namespace

std::string render_similarity(const similarity::SimilarityReport& found) {
    TemplateFields fields{{"title", found.title}};
    for (const std::string& remark : found.remarks) fields["remarks"].push_back(prose_html(remark));
    for (std::size_t i = 0; i < found.exercises.size(); ++i)
        fields["exercises"].push_back(leads_fields(found.exercises[i], i + 1));
    return html_document(found.title + ": similar programs", fill_template("similar", fields),
                         {.style = "render/similar.css"});
}

}  // namespace grader::render
