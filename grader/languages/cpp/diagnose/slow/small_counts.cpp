#include "languages/cpp/diagnose/slow/small_counts.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "engine/explain/shrink.hpp"

namespace grader::cpp {
namespace {

using judge::Sample;

constexpr double striking_excess = 100;

class SmallCounter {
public:
    SmallCounter(const judge::PreparedExercise& prepared, const explain::SmallInputs& inputs,
                 const ReferenceCounts& reference, const CountedProgram& program, CaseIndex like,
                 const Location& line)
        : inputs_(inputs),
          reference_(reference),
          program_(program),
          like_(like),
          line_(line),
          invocation_(judge::invocation_for(prepared.exercise())),
          tried_(inputs.hidden()) {}

    SmallCounts run() && {
        constexpr std::size_t spread = 40;
        constexpr int rounds = 3;
        const std::vector<Sample>& corpus = inputs_.corpus();
        // More thickly among the longer ones.
        for (std::size_t i = 0; i < spread && !corpus.empty(); ++i) {
            const double place = std::sqrt(static_cast<double>(i) / (spread - 1));
            count(corpus[static_cast<std::size_t>(place * static_cast<double>(corpus.size() - 1))]);
        }
        for (int round = 0; round < rounds; ++round) {
            const SmallCount* best = found_.most_telling(1);
            if (best == nullptr || found_.excess_of(*best) >= striking_excess) break;
            const Sample from = best->sample;
            for (const Sample& sample : inputs_.from_draws(from.kind, extremes_of(from.draws)))
                count(sample);
        }
        return std::move(found_);
    }

private:
    // Sizes are drawn first. A draw that is too high becomes the highest, and missing ones are 0.
    static std::vector<judge::Draws> extremes_of(const judge::Draws& draws) {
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

    void count(const Sample& sample) {
        const store::Blob input(sample.input);
        if (steps_left_ == 0 || !tried_.insert(explain::without_spacing(sample.input)).second ||
            !inputs_.is_valid(input))
            return;
        const std::optional<ReferenceWork> reference = reference_.on_input(like_, input);
        if (!reference) return;
        // The first run learns what the program does whatever its input is.
        const bool is_first = found_.counts.empty();
        const Count budget =
            is_first ? 60'000'000 : 3'000'000 + 2 * fixed_work_ + 20 * reference->costs.work();
        std::optional<CountedRun> counted = program_.run({invocation_, input}, budget);
        // Where each run of the line is dear, that budget is too little to show how many there are.
        if (counted && !is_first && counted->report.stop == Stop::budget &&
            counted->runs_of(line_) < 20 * reference->busiest && longer_runs_left_-- > 0)
            counted = program_.run({invocation_, input}, 10 * budget);
        const Count spent = counted ? counted->report.costs.work() : budget;
        steps_left_ -= std::min(steps_left_, spent);
        if (!counted) return;
        if (is_first) fixed_work_ = spent;
        if (!counted->has_ended() && (is_first || counted->report.stop != Stop::budget))
            steps_left_ = 0;
        const auto place = std::ranges::upper_bound(found_.counts, sample, explain::is_simpler,
                                                    &SmallCount::sample);
        found_.counts.insert(
            place, {sample, counted->runs_of(line_), reference->busiest, counted->has_ended()});
    }

    const explain::SmallInputs& inputs_;
    const ReferenceCounts& reference_;
    const CountedProgram& program_;
    CaseIndex like_;
    const Location& line_;
    Invocation invocation_;
    std::set<std::string> tried_;
    Count steps_left_ = 150'000'000;
    Count fixed_work_ = 0;
    int longer_runs_left_ = 2;
    SmallCounts found_;
};

double logarithm(Count count) {
    return std::log(static_cast<double>(std::max<Count>(count, 1)));
}

// The power of the reference's count with which the line's grows.
double power_between(const SmallCount& a, const SmallCount& b) {
    return (logarithm(b.runs) - logarithm(a.runs)) /
           (logarithm(b.reference) - logarithm(a.reference));
}

}  // namespace

double SmallCounts::excess_of(const SmallCount& count) const {
    const Count fixed = std::ranges::min(counts, {}, &SmallCount::runs).runs;
    return static_cast<double>(count.runs - fixed) /
           static_cast<double>(std::max<Count>(count.reference, 1));
}

double SmallCounts::usual_excess() const {
    std::vector<double> excesses;
    for (const SmallCount& count : counts) {
        if (count.has_ended) excesses.push_back(excess_of(count));
    }
    std::ranges::sort(excesses);
    return excesses.empty() ? 0 : excesses[excesses.size() / 2];
}

const SmallCount* SmallCounts::most_telling(double least) const {
    // One that ended has an exact count.
    for (const bool has_ended : {true, false}) {
        const SmallCount* best = nullptr;
        for (const SmallCount& count : counts) {
            if (count.has_ended != has_ended || excess_of(count) < least) continue;
            if (excess_of(count) >= striking_excess) return &count;
            if (best == nullptr || excess_of(count) > excess_of(*best)) best = &count;
        }
        if (best != nullptr) return best;
    }
    return nullptr;
}

const SmallCount* SmallCounts::endless() const {
    const double growing_excess = std::max(20.0, 10 * usual_excess());
    const bool grows = std::ranges::any_of(counts, [&](const SmallCount& count) {
        return count.has_ended && excess_of(count) >= growing_excess;
    });
    const auto first = std::ranges::find(counts, false, &SmallCount::has_ended);
    return grows || first == counts.end() ? nullptr : &*first;
}

Message SmallCounts::growth_up_to(const SmallCount& last) const {
    // The worst of the inputs on which the reference does at most about half as much.
    const auto worst_before = [&](const SmallCount& later) {
        const SmallCount* worst = nullptr;
        for (const SmallCount& count : counts) {
            if (count.has_ended && count.reference > 0 &&
                count.reference * 10 <= later.reference * 6 &&
                (worst == nullptr || count.runs > worst->runs))
                worst = &count;
        }
        return worst;
    };
    const SmallCount* middle = last.has_ended ? worst_before(last) : nullptr;
    const SmallCount* first = middle != nullptr ? worst_before(*middle) : nullptr;
    if (first == nullptr || middle->runs >= last.runs || first->runs >= middle->runs) return {};
    const double power = power_between(*first, last);
    if (power < 1.5) return {};
    return Message(power < 2.5 ? "detail.grows_as_square" : "detail.grows_faster",
                   {{"reference", std::vector{first->reference, middle->reference, last.reference}},
                    {"runs", std::vector{first->runs, middle->runs, last.runs}}});
}

SmallCounts count_on_small_inputs(const judge::PreparedExercise& prepared,
                                  const explain::SmallInputs& inputs,
                                  const ReferenceCounts& reference, const CountedProgram& program,
                                  CaseIndex like, const Location& line) {
    return SmallCounter(prepared, inputs, reference, program, like, line).run();
}

}  // namespace grader::cpp
