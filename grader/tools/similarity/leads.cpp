#include "tools/similarity/leads.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>

#include "base/interrupt.hpp"
#include "base/parallel.hpp"
#include "tools/similarity/feature_index.hpp"
#include "tools/similarity/tiling.hpp"

namespace grader::similarity {
namespace {

// So that a score which is shown as on the line is on it.
double as_shown(double score) {
    return std::round(score * 1000) / 1000;
}

// Each closes a share of the gap to 1, so that quirks alone never make a pair stand out.
double score_with(double likeness, const std::vector<Quirk>& quirks) {
    constexpr std::array share_of_kind = {0.06, 0.04, 0.06, 0.03};
    constexpr int most_of_a_kind = 3;
    constexpr double least_gap = 0.75;
    double gap = 1;
    std::map<QuirkKind, int> counts;
    for (const Quirk& quirk : quirks) {
        if (++counts[quirk.kind] <= most_of_a_kind)
            gap *= 1 - share_of_kind.at(static_cast<std::size_t>(quirk.kind));
    }
    return as_shown(1 - (1 - likeness) * std::max(gap, least_gap));
}

// Within the class a team has one program, so two authors of one name are two people.
bool may_pair(const Program& a, const Program& b) {
    if (a.past.empty() && b.past.empty()) return a.key != b.key;
    if (!a.past.empty() && !b.past.empty()) return false;
    return std::ranges::find_first_of(a.authors, b.authors) == a.authors.end();
}

// Most programs are taken to be honest, so the lower half of the closest matches shows how alike
// honest work is here. The bounds hold where a class is tiny, or most of it copied.
double threshold_for(std::vector<double> closest) {
    constexpr double lowest = 0.5;
    constexpr double highest = 0.6;
    constexpr double spreads = 4;  // Each from the lower quartile to the median.
    if (closest.empty()) return lowest;
    std::ranges::sort(closest);
    const double median = closest[closest.size() / 2];
    return std::clamp(median + spreads * (median - closest[closest.size() / 4]), lowest, highest);
}

std::vector<LineRange> lines_of(const std::vector<Symbol>& symbols, std::size_t start,
                                std::size_t length) {
    std::set<std::pair<int, int>> lines;
    for (std::size_t i = start; i < start + length; ++i)
        lines.emplace(symbols[i].file, symbols[i].line);
    std::vector<LineRange> ranges;
    for (const auto& [number, line] : lines) {
        const auto file = static_cast<std::size_t>(number);
        // A brace or an empty line between two matching ones does not part them.
        if (ranges.empty() || ranges.back().file != file || line > ranges.back().last + 2)
            ranges.push_back({file, line});
        ranges.back().last = line;
    }
    return ranges;
}

class LeadFinder {
public:
    LeadFinder(Leads& leads, const HandedOut& handed_out, std::size_t jobs)
        : leads_(leads),
          programs_(leads.programs),
          handed_out_(handed_out),
          fingerprinter_(*compared_language().reading(), handed_out.code),
          jobs_(jobs) {}

    void run() {
        find_pairs();
        std::vector<double> best(programs_.size());
        for (const Pair& pair : leads_.pairs) {
            for (const std::size_t one : {pair.a, pair.b})
                best[one] = std::max(best[one], pair.score);
        }
        for (const std::size_t i : compared_) {
            if (programs_[i].past.empty()) leads_.closest.push_back(best[i]);
        }
        leads_.past_compared = compared_.size() - leads_.closest.size();
        leads_.threshold = as_shown(threshold_for(leads_.closest));
        group_and_show();
    }

private:
    void find_pairs() {
        std::vector<Fingerprints> prints(programs_.size());
        std::vector<std::vector<Quirk>> quirks(programs_.size());
        parallel_for(programs_.size(), jobs_, [&](std::size_t i) {
            throw_if_interrupted();
            const std::vector<Symbol> symbols = fingerprinter_.symbols(programs_[i].files);
            if (own_length(symbols) >= fewest_symbols) prints[i] = fingerprints_of(symbols);
            quirks[i] = quirks_in(programs_[i].files);
            std::ranges::copy(programs_[i].wrong_answers, std::back_inserter(quirks[i]));
        });
        for (std::size_t i = 0; i < programs_.size(); ++i)
            (prints[i].runs.empty() ? leads_.too_short : compared_).push_back(i);
        std::vector<SourceFile> given = handed_out_.code;
        std::ranges::copy(handed_out_.texts, std::back_inserter(given));
        for (const SourceFile& file : given)
            leads_.given_text += file.name + "\n" + file.text + "\n";
        const RareQuirks rare(std::exchange(quirks, {}), given);
        const FeatureIndex index(std::move(prints));

        std::vector<std::vector<Pair>> found(compared_.size());
        parallel_for(compared_.size(), jobs_,
                     [&](std::size_t i) { found[i] = closest_to(compared_[i], index, rare); });
        std::set<std::pair<std::size_t, std::size_t>> seen;
        for (std::vector<Pair>& pairs : found) {
            for (Pair& pair : pairs) {
                if (seen.emplace(pair.a, pair.b).second) leads_.pairs.push_back(std::move(pair));
            }
        }
        std::ranges::stable_sort(leads_.pairs, std::greater(), &Pair::score);
    }

    std::vector<Pair> closest_to(std::size_t one, const FeatureIndex& index,
                                 const RareQuirks& rare) const {
        const auto is_allowed = [&](std::size_t other) {
            return may_pair(programs_[one], programs_[other]) &&
                   std::ranges::binary_search(compared_, other);
        };
        std::vector<std::size_t> others = index.candidates_for(one, is_allowed);
        std::ranges::copy_if(rare.partners_of(one), std::back_inserter(others), is_allowed);
        std::vector<Pair> pairs;
        for (const std::size_t other : others) {
            Pair pair{.a = std::min(one, other),
                      .b = std::max(one, other),
                      .likeness = index.likeness(one, other),
                      .quirks = rare.shared_by(one, other)};
            pair.is_identical =
                std::ranges::is_permutation(programs_[one].files, programs_[other].files, {},
                                            &SourceFile::text, &SourceFile::text);
            if (pair.is_identical) pair.likeness = 1;
            pair.score = score_with(pair.likeness, pair.quirks);
            pairs.push_back(std::move(pair));
        }
        return pairs;
    }

    // A ring of twenty has 190 pairs. Those that join it up are shown, and say as much.
    void group_and_show() {
        constexpr std::size_t most_shown = 100;
        constexpr std::size_t most_near_misses = 5;
        std::vector<std::size_t> leader(programs_.size());
        std::iota(leader.begin(), leader.end(), 0);
        const auto group_of = [&](std::size_t i) {
            while (leader[i] != i) i = leader[i] = leader[leader[i]];
            return i;
        };
        std::vector<Pair*> shown;
        std::size_t near_misses = 0;
        for (Pair& pair : leads_.pairs) {
            if (group_of(pair.a) == group_of(pair.b)) continue;
            if (leads_.stands_out(pair)) leader[group_of(pair.b)] = group_of(pair.a);
            if (leads_.stands_out(pair) ? shown.size() < most_shown
                                        : ++near_misses <= most_near_misses)
                shown.push_back(&pair);
        }
        std::map<std::size_t, std::vector<std::size_t>> members;
        for (const std::size_t i : compared_) members[group_of(i)].push_back(i);
        for (const Pair& pair : leads_.pairs) {
            std::vector<std::size_t>& group = members[group_of(pair.a)];
            if (group.size() > 2 && leads_.stands_out(pair))
                leads_.groups.push_back(std::exchange(group, {}));
        }
        parallel_for(shown.size(), jobs_, [&](std::size_t i) { add_parts(*shown[i]); });
    }

    void add_parts(Pair& pair) const {
        const std::vector<Symbol> a = fingerprinter_.symbols(programs_[pair.a].files);
        const std::vector<Symbol> b = fingerprinter_.symbols(programs_[pair.b].files);
        for (const Tile& tile : matching_tiles(a, b))
            pair.parts.push_back(
                {lines_of(a, tile.a, tile.length), lines_of(b, tile.b, tile.length)});
        pair.is_shown = true;
    }

    Leads& leads_;
    const std::vector<Program>& programs_;
    const HandedOut& handed_out_;
    Fingerprinter fingerprinter_;
    std::size_t jobs_;
    std::vector<std::size_t> compared_;
};

}  // namespace

const Language& compared_language() {
    return **std::ranges::find_if(all_languages(), &Language::reading);
}

Leads find_leads(std::string exercise, std::vector<Program> programs, const HandedOut& handed_out,
                 std::size_t jobs) {
    Leads leads{std::move(exercise), std::move(programs)};
    LeadFinder(leads, handed_out, jobs).run();
    return leads;
}

}  // namespace grader::similarity
