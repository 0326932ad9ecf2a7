#include "languages/cpp/diagnose/slow/small_counts.hpp"

#include <algorithm>
#include <cmath>

#include "engine/explain/shrink.hpp"

namespace grader::cpp {
namespace {

// So plain to a student that a simpler input is worth more than a larger excess.
constexpr double striking_excess = 100;

// How many times the reference's count it is, less what the line does on every input.
double excess_of(const SmallCount& count, const std::vector<SmallCount>& all) {
    const Count fixed = std::ranges::min_element(all, {}, &SmallCount::runs)->runs;
    return static_cast<double>(count.runs - fixed) /
           static_cast<double>(std::max<Count>(count.reference, 1));
}

// The simplest with a striking excess, or else the one with most.
const SmallCount& most_wasteful(const std::vector<SmallCount>& all) {
    return *std::ranges::max_element(all, {}, [&](const SmallCount& count) {
        return std::min(excess_of(count, all), striking_excess);
    });
}

// Whether its excess is of another order than the median input's, and than a right program's.
bool stands_out(const SmallCount& count, const std::vector<SmallCount>& all) {
    std::vector<double> excesses(all.size());
    std::ranges::transform(all, excesses.begin(),
                           [&](const SmallCount& one) { return excess_of(one, all); });
    std::ranges::sort(excesses);
    return excess_of(count, all) >= 10 * std::max(excesses[excesses.size() / 2], 2.0);
}

// The power of the reference's count with which the line's grows, to the nearest whole number.
long power_between(const SmallCount& a, const SmallCount& b) {
    const auto rise = [](Count from, Count to) {
        return std::log(static_cast<double>(to) / static_cast<double>(from));
    };
    return std::lround(rise(a.runs, b.runs) / rise(a.reference, b.reference));
}

// Sizes are drawn first. A draw that is too high becomes the highest, and missing ones are 0.
std::vector<judge::Draws> extremes_of(const judge::Draws& draws) {
    constexpr std::size_t leading_draws = 4;
    std::vector<judge::Draws> edits;
    for (std::size_t i = 0; i < std::min(draws.size(), leading_draws); ++i) {
        for (const std::uint64_t value : {std::uint64_t{0}, UINT64_MAX})
            edits.emplace_back(draws)[i] = value;
        edits.emplace_back(draws.begin(), draws.begin() + static_cast<std::ptrdiff_t>(i) + 1);
        edits.emplace_back(i + 1, UINT64_MAX);
    }
    return edits;
}

}  // namespace

const SmallCount* SmallCounts::telling() const {
    if (ended.empty()) return nullptr;
    const SmallCount& most = most_wasteful(ended);
    const bool grows = stands_out(most, ended) || !growth_up_to(most).empty();
    return grows && excess_of(most, ended) >= tolerated_excess ? &most : nullptr;
}

bool SmallCounts::seems_endless() const {
    return stopped && std::ranges::none_of(
                          ended, [&](const SmallCount& count) { return stands_out(count, ended); });
}

Message SmallCounts::growth_up_to(const SmallCount& last) const {
    // The worst of the inputs on which the reference does at most three fifths as much.
    const auto worst_before = [&](const SmallCount& later) {
        const SmallCount* worst = nullptr;
        for (const SmallCount& count : ended) {
            if (count.reference > 0 && count.reference * 5 <= later.reference * 3 &&
                count.runs > (worst == nullptr ? 0 : worst->runs))
                worst = &count;
        }
        return worst != nullptr && worst->runs < later.runs ? worst : nullptr;
    };
    const SmallCount* middle = worst_before(last);
    const SmallCount* first = middle != nullptr ? worst_before(*middle) : nullptr;
    if (first == nullptr || power_between(*first, last) < 2) return {};
    const auto [least, most] =
        std::minmax({power_between(*first, *middle), power_between(*middle, last)});
    return Message(least > 2       ? "detail.grows_faster"
                   : least == most ? "detail.grows_as_square"
                                   : "detail.grows",
                   {{"reference", std::vector{first->reference, middle->reference, last.reference}},
                    {"runs", std::vector{first->runs, middle->runs, last.runs}}});
}

SmallCounts count_on_small_inputs(
    const explain::SmallInputs& inputs, const CountedProgram& program, const Invocation& invocation,
    const Location& line,
    const std::function<std::optional<Count>(const store::Blob&)>& reference) {
    SmallCounts counts;
    std::set<std::string> tried = inputs.hidden();
    Count steps_left = most_counted_steps / 2;
    // The first run learns what the program does whatever its input is, and the others allow for
    // that.
    std::optional<Count> fixed_work;
    const auto count = [&](const judge::Sample& sample) {
        const store::Blob input(sample.input);
        if (steps_left == 0 || !tried.insert(explain::without_spacing(sample.input)).second ||
            !inputs.is_valid(input))
            return;
        const std::optional<Count> usual = reference(input);
        if (!usual) return;
        const Count budget =
            fixed_work ? small_input_steps + 2 * *fixed_work : explain::most_work_of_a_run;
        const CountedRun counted = program.run({invocation, input}, budget);
        const Stop stop = counted.report.stop;
        steps_left -=
            std::min(steps_left, stop == Stop::crashed ? budget : counted.report.costs.work());
        if (stop == Stop::crashed) return;
        const SmallCount found{counted.runs_of(line), *usual, sample};
        if (stop == Stop::ended) {
            counts.ended.insert(std::ranges::upper_bound(counts.ended, sample, explain::is_simpler,
                                                         &SmallCount::sample),
                                found);
        } else {
            if (!counts.stopped) counts.stopped = found;
            if (!fixed_work || stop != Stop::budget) steps_left = 0;
        }
        fixed_work = fixed_work.value_or(counted.report.costs.work());
    };

    // Across the corpus, more thickly among its longer inputs, and then towards the worst one's
    // extremes.
    constexpr int spread = 40;
    constexpr int climbs = 3;
    const std::vector<judge::Sample>& corpus = inputs.corpus();
    for (int i = 0; i < spread && !corpus.empty(); ++i)
        count(corpus[static_cast<std::size_t>(std::sqrt(i / (spread - 1.0)) *
                                              static_cast<double>(corpus.size() - 1))]);
    for (int climb = 0; climb < climbs && !counts.ended.empty(); ++climb) {
        const SmallCount worst = most_wasteful(counts.ended);
        if (excess_of(worst, counts.ended) >= striking_excess) break;
        std::ranges::for_each(inputs.from_draws(worst.sample.kind, extremes_of(worst.sample.draws)),
                              count);
    }
    return counts;
}

}  // namespace grader::cpp
