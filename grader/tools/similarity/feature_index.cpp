#include "tools/similarity/feature_index.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>
#include <set>
#include <span>
#include <tuple>
#include <utility>

namespace grader::similarity {
namespace {

// An entry is a fingerprint's high bits, its kind and the number of a program that has it.
constexpr unsigned program_bits = 20;
constexpr Hash program_mask = (Hash{1} << program_bits) - 1;
constexpr Hash run_bit = Hash{1} << program_bits;

Hash entry_for(Hash fingerprint, bool is_run, std::size_t program) {
    return (fingerprint & ~(run_bit | program_mask)) | (is_run ? run_bit : 0) | program;
}

// 1 for a statement that only a pair has. The figures were chosen by trial on public solutions.
double weight_of(Hash entry, std::size_t holders, std::size_t programs) {
    // A small class says little about what is common, so it counts as a little larger than it is.
    constexpr double unseen_programs = 6;
    // There are many runs to each statement.
    constexpr double weight_of_run = 1.0 / 3;
    const auto rarity = [&](std::size_t count) {
        return std::log((static_cast<double>(programs) + unseen_programs) /
                        static_cast<double>(count));
    };
    const double share = rarity(std::max<std::size_t>(holders, 2)) / rarity(2);
    return share * share * ((entry & run_bit) != 0 ? weight_of_run : 1);
}

// Copies do not make an idiom, or a solution that half the class was sent would go unseen. Short
// honest programs can have the same statements, so those must have the same names too.
std::vector<bool> repeats_among(const std::vector<Fingerprints>& programs) {
    constexpr std::size_t fewest_fingerprints = 70;  // About twenty-five statements.
    std::set<Hash> seen;
    std::vector<bool> repeats;
    for (const Fingerprints& one : programs) {
        const Hash spelling = one.statements.size() < fewest_fingerprints ? one.spelling : 0;
        const Hash whole =
            std::accumulate(one.statements.begin(), one.statements.end(), spelling, combine);
        repeats.push_back(!seen.insert(whole).second);
    }
    return repeats;
}

}  // namespace

FeatureIndex::FeatureIndex(std::vector<Fingerprints> programs)
    : features_(programs.size()), totals_(programs.size()) {
    const std::vector<bool> repeats = repeats_among(programs);
    std::size_t size = 0;
    for (const Fingerprints& one : programs) size += one.runs.size() + one.statements.size();
    std::vector<Hash> entries;
    entries.reserve(size);
    for (std::size_t i = 0; i < programs.size(); ++i) {
        const Fingerprints prints = std::exchange(programs[i], {});
        for (const Hash hash : prints.runs) entries.push_back(entry_for(hash, true, i));
        for (const Hash hash : prints.statements) entries.push_back(entry_for(hash, false, i));
    }
    std::ranges::sort(entries);
    entries.erase(std::unique(entries.begin(), entries.end()), entries.end());
    for (std::size_t first = 0, end = 0; first < entries.size(); first = end) {
        std::size_t distinct_holders = 0;
        for (;
             end < entries.size() && entries[end] >> program_bits == entries[first] >> program_bits;
             ++end)
            distinct_holders += repeats[entries[end] & program_mask] ? 0U : 1U;
        const auto weight =
            static_cast<float>(weight_of(entries[first], distinct_holders, programs.size()));
        for (std::size_t i = first; i < end; ++i) totals_[entries[i] & program_mask] += weight;
        if (end - first == 1) continue;
        starts_.push_back(static_cast<Id>(holders_.size()));
        for (std::size_t i = first; i < end; ++i) {
            holders_.push_back(static_cast<Id>(entries[i] & program_mask));
            features_[holders_.back()].push_back(static_cast<Id>(weights_.size()));
        }
        weights_.push_back(weight);
    }
    starts_.push_back(static_cast<Id>(holders_.size()));
}

double FeatureIndex::likeness(std::size_t a, std::size_t b) const {
    std::vector<Id> shared;
    std::ranges::set_intersection(features_[a], features_[b], std::back_inserter(shared));
    double weight = 0;
    for (const Id feature : shared) weight += weights_[feature];
    // Two programs with little of their own are easily alike by chance, so each is given some more.
    constexpr double benefit_of_doubt = 12;
    return weight / (std::sqrt(totals_[a] * totals_[b]) + benefit_of_doubt);
}

std::vector<std::size_t> FeatureIndex::candidates_for(
    std::size_t program, const std::function<bool(std::size_t)>& may_pair) const {
    constexpr std::size_t most_visits = 4000;
    constexpr std::size_t most_neighbours = 60;
    constexpr std::size_t most_candidates = 12;
    std::vector<Id> rarest = features_[program];
    std::ranges::stable_sort(rarest, {}, [&](Id feature) { return holders_of(feature); });
    std::vector<double> votes(totals_.size());
    std::vector<Id> met;
    std::size_t visits = 0;
    for (std::size_t i = 0; i < rarest.size() && visits < most_visits; ++i) {
        const std::span holders =
            std::span(holders_).subspan(starts_[rarest[i]], holders_of(rarest[i]));
        // Of a large ring, each member meets those who follow it, which still joins them all.
        auto other = std::ranges::lower_bound(holders, program);
        for (std::size_t step = 1; step < std::min(holders.size(), most_neighbours);
             ++step, ++visits) {
            if (++other == holders.end()) other = holders.begin();
            if (votes[*other] == 0) met.push_back(*other);
            votes[*other] += weights_[rarest[i]];
        }
    }
    for (const Id other : met) votes[other] /= std::sqrt(totals_[other]);
    // A heap, since only the first few of the hundreds are looked at.
    std::priority_queue waiting(
        [&](Id a, Id b) { return std::tie(votes[a], b) < std::tie(votes[b], a); }, std::move(met));
    std::vector<std::size_t> others;
    for (; !waiting.empty() && others.size() < most_candidates; waiting.pop()) {
        if (may_pair(waiting.top())) others.push_back(waiting.top());
    }
    return others;
}

}  // namespace grader::similarity
