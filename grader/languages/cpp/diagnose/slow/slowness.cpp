#include "languages/cpp/diagnose/slow/slowness.hpp"

#include <algorithm>

#include "engine/judge/groups/run_case.hpp"
#include "languages/cpp/diagnose/slow/running_loop.hpp"
#include "languages/cpp/diagnose/slow/slow_findings.hpp"
#include "languages/cpp/toolchain.hpp"

namespace grader::cpp {
namespace {

// A right program's busiest line can run this many times as often as the reference's.
constexpr Count tolerated_excess = 4;

// Past this many steps for each run of the busiest line, the work is inside a library's call.
constexpr Count steps_of_a_dear_line = 2000;

Count steps_for_a_run(const Costs& costs, Count runs) {
    return costs[Cost::steps] / (runs + 1);
}

Count budget_for(Verdict verdict, const std::optional<ReferenceWork>& reference) {
    if (verdict == Verdict::ole) return 10'000'000;
    if (!reference) return most_counted_steps / 2;
    return std::min(most_counted_steps, 60'000'000 + 6 * reference->costs.work());
}

}  // namespace

// One failing case, counted. run() asks the questions in the order in which they are answered.
class SlownessFinder::Inquiry {
public:
    Inquiry(const SlownessFinder& finder, const judge::Solution& solution,
            const explain::SmallInputs& inputs, CaseIndex index, Verdict verdict,
            const std::optional<judge::PreparedCase>& instead)
        : finder_(finder),
          inputs_(inputs),
          suite_(finder.prepared_.suite()),
          group_(suite_.group_of(index)),
          index_(index),
          verdict_(verdict),
          instead_(instead),
          is_hidden_(group_.group().hidden && !instead),
          graded_(group_.build(solution, index.item, nullptr)),
          built_(group_.build(solution, index.item, &finder.counter_)),
          case_run_(group_.run_of(index.item)) {
        if (instead) case_run_.input = instead->input;
    }

    Slowness run() && {
        if (!built_.program) return {};
        program_.emplace(toolchain_of(finder_.prepared_.workshop()), built_);
        reference_ = finder_.reference_.on_input(index_, case_run_.input);
        counted_ =
            program_->run(case_run_, budget_for(verdict_, reference_), verdict_ == Verdict::mle);
        std::optional<Slowness> found;
        if (counted_) found = plainly_endless();
        if (!found && counted_) found = deep_recursion();

        if (!found && counted_) found = shown_on_small_input();
        if (!found && counted_) found = busy_line();
        if (!found && verdict_ == Verdict::mle) found = large_memory();
        if (!found && counted_ && verdict_ == Verdict::tle) found = costly_calls();
        if (!found || !found->finding || found->finding->where.line == 0) return {};
        found->finding->verdict = found->counterexample ? found->counterexample->verdict : verdict_;
        found->finding->from_hidden =
            is_hidden_ && found->finding->input.empty() && !found->counterexample;
        return std::move(*found);
    }

private:
    const std::vector<SourceFile>& sources() const { return built_.sources; }
    const Costs& costs() const { return counted_->report.costs; }
    Duration limit() const { return case_run_.invocation.limits.time; }

    std::optional<CostlyLine> line_of(Cost cost) const {
        return program_->costly_line(counted_->report, cost);
    }

    bool has_right_answer() const {
        const judge::PreparedCase* data = instead_ ? &*instead_ : group_.data_of(index_.item);
        return data != nullptr && counted_->run.output.size() > Bytes{} &&
               judge::assess_case(finder_.prepared_.tools(), counted_->run, *data).verdict ==
                   Verdict::ac;
    }

    std::optional<Slowness> plainly_endless() const {
        const Stop stop = counted_->report.stop;
        if (stop == Stop::ended) return std::nullopt;
        const bool is_right = has_right_answer();
        if (stop == Stop::spins || stop == Stop::waits || stop == Stop::sleeps) {
            const Location where = line_of(Cost::stopping).value_or(CostlyLine()).where;
            return Slowness{stuck_finding(stop, where, is_right, sources()),
                            {},
                            is_right || stop != Stop::spins};
        }
        // A loop that goes on after the answer may also be a slow search that is never left.
        if (stop != Stop::circles && (!is_right || stop == Stop::streams)) return std::nullopt;
        const std::optional<RunningLoop> loop = running_loop(*program_, case_run_, *counted_);
        if (stop != Stop::circles && (!loop || loop->is_bounded)) return std::nullopt;
        return Slowness{endless_finding(loop ? loop->line : counted_->busiest(), stop, verdict_,
                                        is_right, sources()),
                        {},
                        is_right};
    }

    // Whether it would ever end is for the sanitizer to find out.
    std::optional<Slowness> deep_recursion() const {
        if (counted_->report.stop != Stop::stack) return std::nullopt;
        const std::optional<CostlyLine> line = line_of(Cost::stopping);
        if (!line) return std::nullopt;
        return Slowness{deep_recursion_finding(line->where, sources())};
    }

    bool has_busy_line() const {
        const Count runs = counted_->busiest().runs;
        if (reference_) return runs > tolerated_excess * reference_->busiest + 10'000;
        // Then the input's size has to stand for what is needed.
        return !counted_->has_ended() && runs > 1'000'000 + 50 * case_run_.input.size().count;
    }

    // A small function may be at fault, or only be called too often.
    Finding with_caller(Finding finding) const {
        const std::optional<Location> call = program_->caller_of(counted_->report, finding.where);
        if (call && call->file == finding.where.file && counted_->runs_of(finding.where) > 0 &&
            finding.kind == FindingKind::repeated_work && is_called_often(*call))
            finding.detail += Message("detail.caller", {{"line", call->line}});
        return finding;
    }

    // The counts are of the lines on which blocks start, so a call has that of a line above it.
    bool is_called_often(Location call) const {
        while (call.line > 1 && counted_->runs_of(call) == 0) --call.line;
        return counted_->runs_of(call) >= 100;
    }

    double failing_excess() const {
        return reference_ ? static_cast<double>(counted_->busiest().runs) /
                                static_cast<double>(reference_->busiest + 1)
                          : 0;
    }

    // A run that ended and took little work was not too slow on account of that work.
    bool may_be_too_much_work() const {
        return counted_->report.stop != Stop::ended || costs().total_time() > limit() / 10;
    }

    std::optional<Slowness> shown_on_small_input() const {
        // Where a few dear calls spend the budget, the busiest line may only be reading the input.
        constexpr Count steps_of_a_cheap_line = 100;
        const bool is_cheap =
            steps_for_a_run(costs(), counted_->busiest().runs) < steps_of_a_cheap_line;
        const std::optional<CostlyLine> dear =
            has_busy_line() || is_cheap ? std::nullopt : line_of(Cost::steps);
        const Location line = dear ? dear->where : counted_->busiest().where;
        const Stop stop = counted_->report.stop;
        const bool is_suspect = has_busy_line() ? may_be_too_much_work() : stop == Stop::budget;
        if (!is_suspect || line.line == 0 || !suite_.is_plain(index_)) return std::nullopt;
        const SmallCounts small = count_on_small_inputs(
            finder_.prepared_, inputs_, finder_.reference_, *program_, index_, line);
        if (const SmallCount* endless = small.endless()) {
            const bool ends_on_another = std::ranges::any_of(small.counts, &SmallCount::has_ended);
            if (std::optional<Slowness> found = endless_on(*endless, ends_on_another)) return found;
        }
        const SmallCount* telling = small.most_telling(tolerated_excess);
        if (telling == nullptr) return std::nullopt;
        const Message growth = small.growth_up_to(*telling);
        // A steady excess is the cause only if the failing case shows much the same.
        const double excess = small.excess_of(*telling);
        const bool is_steady = growth.empty() && excess < 2 * small.usual_excess();
        if (has_busy_line() ? is_steady && failing_excess() > 10 * excess
                            : growth.empty() && excess < 5 * tolerated_excess)
            return std::nullopt;
        Finding finding = repeated_finding({line, telling->runs}, telling->has_ended,
                                           telling->reference, CountedOn::small_input, sources());
        finding.detail += growth;
        finding.input = telling->sample.input;
        return Slowness{with_caller(finding), {}, true};
    }

    // A search that is merely large comes to its end once it has the room.
    bool ends_with_more_memory(const judge::PreparedCase& data) const {
        Invocation roomy = case_run_.invocation;
        roomy.limits.memory =
            std::max(roomy.limits.memory, std::min(roomy.limits.memory * 4, mib(448)));
        roomy.limits.time *= 3;
        const Program graded(finder_.prepared_.workshop(), *graded_.program);
        return graded.run(roomy, data.input.open_copy()).ending == sandbox::Ending::exited;
    }

    // The graded build has to fail there too, or the program merely has a long start.
    std::optional<Slowness> endless_on(const SmallCount& small, bool ends_on_another) const {
        const judge::PreparedCase data = inputs_.as_case(small.sample.input);
        const bool is_small_case =
            !is_hidden_ && reference_ && reference_->busiest <= 100 + 4 * small.reference;
        const judge::CaseRun shown{case_run_.invocation,
                                   is_small_case ? case_run_.input : data.input};
        const std::optional<CountedRun> again =
            is_small_case ? std::nullopt : program_->run(shown, 10'000'000);
        const std::optional<CountedRun>& stopped = is_small_case ? counted_ : again;
        const std::optional<RunningLoop> loop =
            stopped ? running_loop(*program_, shown, *stopped) : std::nullopt;
        if (!loop || loop->is_bounded ||
            steps_for_a_run(stopped->report.costs, stopped->busiest().runs) >=
                steps_of_a_dear_line ||
            (verdict_ == Verdict::mle && !ends_on_another && ends_with_more_memory(data)))
            return std::nullopt;
        if (is_small_case)
            return Slowness{endless_finding(loop->line, stopped->report.stop, verdict_, false,
                                            sources(), reference_->busiest)};
        const CaseResult result = judge::try_once(
            finder_.prepared_.tools(), {finder_.prepared_.workshop(), *graded_.program}, data);
        if (!is_runaway(result.verdict)) return std::nullopt;
        return Slowness{endless_finding(loop->line, stopped->report.stop, result.verdict, false,
                                        sources(), small.reference),
                        explain::counterexample_of(small.sample.input, result)};
    }

    std::optional<Slowness> busy_line() const {
        if (!has_busy_line() || !may_be_too_much_work()) return std::nullopt;
        // Filling a table takes many runs of one line, but the time or the memory goes elsewhere.
        const bool is_work =
            verdict_ == Verdict::mle
                ? counted_->report.stop != Stop::ended && !large_variable()
                : 2 * costs().time_of(Cost::steps) > costs().total_time() &&
                      counted_->busiest().runs * steps_of_a_dear_line > costs()[Cost::steps];
        if (!is_work && verdict_ != Verdict::ole) return std::nullopt;
        return Slowness{with_caller(
            repeated_finding(counted_->busiest(), counted_->has_ended(),
                             reference_ ? std::optional(reference_->busiest) : std::nullopt,
                             CountedOn::failing_case, sources()))};
    }

    std::optional<Finding> large_variable() const {
        return large_variable_finding(graded_.program->entry, case_run_.invocation.limits.memory,
                                      sources());
    }

    std::optional<Slowness> large_memory() const {
        if (!counted_ || counted_->report.stop != Stop::heap) {
            if (std::optional<Finding> variable = large_variable())
                return Slowness{variable, {}, true};
        }
        if (!counted_ || costs()[Cost::heap] < mib(1).count) return std::nullopt;
        if (counted_->has_ended() &&
            2 * costs()[Cost::heap] < case_run_.invocation.limits.memory.count)
            return std::nullopt;
        const std::optional<CostlyLine> line = line_of(Cost::heap);
        if (!line) return std::nullopt;
        return Slowness{large_heap_finding(*line, *counted_, reference_, sources())};
    }

    std::optional<Slowness> costly_calls() const {
        const Cost cost =
            std::ranges::max(std::array{Cost::steps, Cost::copying, Cost::output, Cost::input}, {},
                             [&](Cost one) { return costs().time_of(one); });
        const bool is_beyond_reference =
            reference_ ? costs().time_of(cost) > 3 * reference_->costs.total_time()
                       : cost != Cost::steps;
        const std::optional<CostlyLine> line = line_of(cost);
        if (!may_be_too_much_work() || !is_beyond_reference || !line) return std::nullopt;
        return Slowness{
            costly_finding(cost, *line, *counted_, reference_, sources()), {}, cost != Cost::steps};
    }

    const SlownessFinder& finder_;
    const explain::SmallInputs& inputs_;
    const judge::PreparedSuite& suite_;
    const judge::PreparedGroup& group_;
    CaseIndex index_;
    Verdict verdict_;
    const std::optional<judge::PreparedCase>& instead_;
    bool is_hidden_;
    judge::CaseBuild graded_;
    judge::CaseBuild built_;
    judge::CaseRun case_run_;
    std::optional<CountedProgram> program_;
    std::optional<ReferenceWork> reference_;
    std::optional<CountedRun> counted_;
};

SlownessFinder::SlownessFinder(const judge::PreparedExercise& prepared)
    : prepared_(prepared),
      counter_(toolchain_of(prepared.workshop())),
      reference_(prepared, counter_) {}

void SlownessFinder::build_ahead(const judge::Solution& solution, CaseIndex index) const {
    prepared_.suite().group_of(index).build(solution, index.item, &counter_);
}

Slowness SlownessFinder::explain(const judge::Solution& solution,
                                 const explain::SmallInputs& inputs, CaseIndex index,
                                 Verdict verdict,
                                 const std::optional<judge::PreparedCase>& instead) const {
    return Inquiry(*this, solution, inputs, index, verdict, instead).run();
}

}  // namespace grader::cpp
