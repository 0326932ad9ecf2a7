#include "languages/cpp/diagnose/slow/slowness.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "engine/judge/groups/run_case.hpp"
#include "languages/cpp/build/elf_file.hpp"
#include "languages/cpp/diagnose/slow/running_loop.hpp"
#include "languages/cpp/diagnose/slow/small_counts.hpp"
#include "languages/cpp/harness/undefined_symbols.hpp"
#include "languages/cpp/syntax/token_list.hpp"
#include "model/finding_at.hpp"

namespace grader::cpp {
namespace {

// Enough for a line to pass the tolerated excess well, after any setting up.
Count budget_for(Verdict verdict, const std::optional<ReferenceWork>& reference) {
    if (verdict == Verdict::ole) return small_input_steps;
    if (!reference) return most_counted_steps / 2;
    return std::min(most_counted_steps,
                    explain::most_work_of_a_run + (tolerated_excess + 2) * reference->costs.work());
}

// Otherwise the steps are taken inside a library's calls, and the busiest line is a bystander.
bool works_in_own_lines(const CountedRun& counted) {
    constexpr Count steps_of_a_dear_line = 2000;
    return counted.busiest().runs * steps_of_a_dear_line > counted.report.costs[Cost::steps];
}

// Constructors, destructors and assignments, as the linker knows them, and plain moves of bytes.
bool copies_data(Cost cost, const std::string& callee) {
    if (cost == Cost::copying) return callee != "strlen";
    return callee.starts_with("_Z") &&
           std::ranges::any_of(
               std::array{"C1E", "C2E", "C1I", "C2I", "D1Ev", "D2Ev", "aSE", "4fill", "6assign"},
               [&](const char* part) { return contains(callee, part); });
}

Message in_mib(Count bytes) {
    return bytes < mib(1).count ? Message("size.under_mib")
                                : Message("size.mib", {{"mib", bytes / mib(1).count}});
}

Message busiest_of_reference(Count runs) {
    return Message("detail.reference_runs", {{"count", runs}});
}

// One failing case, counted. Each question gives a finding only if its counts show one.
class Inquiry {
public:
    Inquiry(const judge::PreparedExercise& prepared, const ReferenceCounts& reference,
            const explain::Inquest& inquest, CaseIndex index, Verdict verdict,
            const judge::PreparedCase* instead, const judge::CaseBuild& built)
        : prepared_(prepared),
          reference_counts_(reference),
          inquest_(inquest),
          index_(index),
          verdict_(verdict),
          data_(instead != nullptr ? instead : group_.data_of(index.item)),
          sources_(built.sources),
          program_(prepared.workshop(), built) {
        if (instead != nullptr) case_run_.input = instead->input;
        reference_ = reference.on(index, case_run_.input);
        counted_ =
            program_.run(case_run_, budget_for(verdict, reference_), verdict == Verdict::mle);
    }

    Slowness first_answer() const {
        for (const auto question :
             {&Inquiry::stuck, &Inquiry::going_round, &Inquiry::large_variable,
              &Inquiry::on_small_inputs, &Inquiry::busy_line, &Inquiry::large_heap,
              &Inquiry::costly_call}) {
            if (Slowness answer = (this->*question)(); answer.finding) return answer;
        }
        return {};
    }

private:
    Stop stop() const { return counted_.report.stop; }
    const Costs& costs() const { return counted_.report.costs; }
    const Limits& limits() const { return case_run_.invocation.limits; }
    Runnable graded() const {
        return *group_.build(inquest_.solution, index_.item, inquest_.solution.plain()).program;
    }

    CostlyLine line_of(Cost cost) const {
        const std::vector<CostlyLine> lines = program_.costly_lines(counted_.report, cost);
        const auto heavy = std::ranges::find_if(lines, &CostlyLine::is_heavy);
        return heavy == lines.end() ? CostlyLine() : *heavy;
    }

    // Absent without a line to show.
    std::optional<Finding> at(const Location& where, FindingKind kind, Message message,
                              Message hint, Message detail = {}) const {
        Finding finding = finding_at(kind, where, sources_, std::move(message), std::move(hint),
                                     std::move(detail));
        return finding.where.line > 0 ? std::optional(finding) : std::nullopt;
    }

    bool has_answered() const {
        return data_ != nullptr && counted_.run.output.size() > Bytes{} &&
               judge::assess_case(prepared_.tools(), counted_.run, *data_).verdict == Verdict::ac;
    }

    // A run that ended, and whose costs would take a tenth of its time, was not slow on their
    // account.
    bool is_much_work() const {
        return !counted_.has_ended() || costs().time_of(costs().dearest()) > limits().time / 10;
    }

    bool has_busy_line() const {
        constexpr Count runs_of_setting_up = 10'000;
        if (!reference_) return stop() == Stop::budget;
        return is_much_work() && counted_.busiest().runs >
                                     tolerated_excess * reference_->busiest + runs_of_setting_up;
    }

    std::optional<RunningLoop> loop_of(const judge::CaseRun& plain,
                                       const CountedRun& stopped) const {
        return running_loop(sources_, program_.run(plain, stopped.report.costs.work() / 2 + 1),
                            stopped);
    }

    std::optional<Finding> endless(const LineCount& loop, const Message& message,
                                   const Message& hint) const {
        return at(
            loop.where, FindingKind::never_ends, message, hint,
            Message("detail.had_run_on_shown", {{"line", loop.where.line}, {"runs", loop.runs}}));
    }

    // Whether a deep recursion would ever end is for the sanitizer to find out.
    Slowness stuck() const {
        if (stop() == Stop::stack)
            return {at(line_of(Cost::stopping).where, FindingKind::large_memory,
                       Message("finding.deep_recursion"), Message("hint.loop_for_call"))};
        const bool spins = stop() == Stop::spins;
        if (!spins && stop() != Stop::waits && stop() != Stop::sleeps) return {};
        const bool is_right = has_answered();
        return {at(line_of(Cost::stopping).where, FindingKind::never_ends,
                   Message(spins                    ? "finding.spins"
                           : stop() == Stop::sleeps ? "finding.sleeps"
                                                    : "finding.waits"),
                   Message(is_right ? "hint.remove_wait"
                           : spins  ? "hint.spins"
                                    : "hint.nothing_to_wait_for")),
                is_right || !spins};
    }

    // In a circle, or on and on after its answer.
    Slowness going_round() const {
        const bool circles = stop() == Stop::circles;
        const bool is_right = (circles || stop() == Stop::budget) && has_answered();
        if (!circles && !is_right) return {};
        const std::optional<RunningLoop> loop = loop_of(case_run_, counted_);
        if (!circles && (!loop || loop->is_bounded)) return {};
        return {endless(loop ? loop->head : counted_.busiest(),
                        Message(circles ? "finding.circles" : "finding.goes_on"),
                        Message(is_right ? "hint.leave_loop" : "hint.circles")),
                is_right};
    }

    // The largest global or static variable, if these alone are larger than the limit.
    Slowness large_variable() const {
        if (verdict_ != Verdict::mle || stop() == Stop::heap) return {};
        const Descriptor program = graded().entry.open();
        if (loaded_size(program) < limits().memory) return {};
        const auto [symbol, size] = largest_variable(program);
        std::string name = demangled(symbol);
        name = name.substr(0, name.find('['));  // An ABI tag.
        name.erase(0, name.rfind(':') + 1);
        for (const SourceFile& source : sources_) {
            const TokenList tokens(source);
            for (std::size_t i = 0; i < tokens.size(); ++i) {
                if (tokens[i] != name) continue;
                return {
                    at(tokens.place_of(i), FindingKind::large_memory,
                       Message("finding.large_variable", {{"name", name}}),
                       Message("hint.large_variable"),
                       Message("detail.variable_size", {{"size", in_mib(size.count)},
                                                        {"limit", to_string(limits().memory)}})),
                    true};
            }
        }
        return {};
    }

    // Where the reference takes most of the budget, the failing case cannot show a busy line.
    Slowness on_small_inputs() const {
        if (!prepared_.suite().is_plain(index_) || (!has_busy_line() && stop() != Stop::budget))
            return {};
        const SmallCounts counts = count_on_small_inputs(
            inquest_.inputs, program_, case_run_.invocation, counted_.busiest().where,
            [&](const store::Blob& input) {
                const std::optional<ReferenceWork> work = reference_counts_.on(index_, input);
                return work ? std::optional(work->busiest) : std::nullopt;
            });
        if (counts.seems_endless()) {
            if (Slowness answer = endless_on(*counts.stopped, !counts.ended.empty());
                answer.finding)
                return answer;
        }
        const SmallCount* telling = counts.telling();
        if (telling == nullptr) return {};
        const Location where = counted_.busiest().where;
        std::optional<Finding> finding =
            at(where, FindingKind::repeated_work, Message("finding.runs_too_often"),
               Message("hint.repeated_work"),
               Message("detail.runs_on_input", {{"line", where.line}, {"runs", telling->runs}}) +
                   busiest_of_reference(telling->reference) + counts.growth_up_to(*telling) +
                   caller());
        if (finding) finding->input = telling->sample.input;
        return {finding, true};
    }

    // The graded build has to run away there too, or the program merely has a long start.
    Slowness endless_on(const SmallCount& small, bool ends_on_another) const {
        const judge::PreparedCase data = inquest_.inputs.as_case(small.sample.input);
        const judge::CaseRun shown{case_run_.invocation, data.input};
        const CountedRun stopped = program_.run(shown, small_input_steps);
        const std::optional<RunningLoop> loop = loop_of(shown, stopped);
        if (!loop || loop->is_bounded || !works_in_own_lines(stopped)) return {};
        const Program program(prepared_.workshop(), graded());
        const CaseResult result = judge::try_once(prepared_.tools(), program, data);
        const bool fills = result.verdict == Verdict::mle;
        if (!is_runaway(result.verdict) ||
            (fills && !ends_on_another && ends_with_room(program, data)))
            return {};
        std::optional<Finding> finding =
            endless(loop->head, Message(fills ? "finding.fills_memory" : "finding.keeps_running"),
                    Message("hint.keeps_running"));
        if (finding) finding->detail += busiest_of_reference(small.reference);
        return {finding, false, explain::counterexample_of(small.sample.input, result)};
    }

    // A search that is merely large comes to its end once it has a few times the room.
    bool ends_with_room(const Program& program, const judge::PreparedCase& data) const {
        constexpr int few = 4;
        Invocation roomy = case_run_.invocation;
        roomy.limits.memory =
            std::max(limits().memory, std::min(limits().memory * few, probe_memory));
        roomy.limits.time *= few;
        return program.run(roomy, data.input.open_copy()).ending == sandbox::Ending::exited;
    }

    // A small function may be at fault, or only be called too often.
    Message caller() const {
        const LineCount busiest = counted_.busiest();
        // The next heavy line outwards from those of the busy function.
        bool is_past_function = false;
        Location call;
        for (const CostlyLine& line : program_.costly_lines(counted_.report, Cost::steps)) {
            const bool is_own = line.function == busiest.function;
            is_past_function |= is_own;
            if (is_past_function && line.is_heavy && (is_own || call.line == 0))
                call = is_own ? Location() : line.where;
        }
        // Blocks start on few lines, so a call has the count of a line above it.
        Location counted = call;
        while (counted.line > 1 && counted_.runs_of(counted) == 0) --counted.line;
        if (call.file != busiest.where.file || call.line == busiest.where.line ||
            counted_.runs_of(counted) <= 1)
            return {};
        return Message("detail.caller", {{"line", call.line}});
    }

    // Filling a table takes many runs of one line, but the time or the memory goes elsewhere.
    Slowness busy_line() const {
        const bool is_work = verdict_ == Verdict::mle
                                 ? !counted_.has_ended()
                                 : verdict_ == Verdict::ole || (costs().dearest() == Cost::steps &&
                                                                works_in_own_lines(counted_));
        if (!has_busy_line() || !is_work) return {};
        const LineCount line = counted_.busiest();
        const bool has_ended = counted_.has_ended();
        return {at(
            line.where, FindingKind::repeated_work,
            Message(reference_ ? "finding.runs_too_often" : "finding.spends_time"),
            (has_ended ? Message() : Message("hint.does_loop_end")) + Message("hint.repeated_work"),
            Message(has_ended ? "detail.runs_on_case" : "detail.had_run_on_case",
                    {{"line", line.where.line}, {"runs", line.runs}}) +
                (reference_ ? busiest_of_reference(reference_->busiest) : Message()) + caller())};
    }

    // Where the heap passes the limit, or takes half of it in a run that ends.
    Slowness large_heap() const {
        const Count heap = costs()[Cost::heap];
        if (verdict_ != Verdict::mle ||
            heap < (counted_.has_ended() ? limits().memory.count / 2 : mib(1).count))
            return {};
        auto detail = Message("detail.heap", {{"amount", in_mib(heap)}});
        if (reference_)
            detail += Message("detail.reference_heap",
                              {{"amount", in_mib(reference_->costs[Cost::heap])}});
        return {at(line_of(Cost::heap).where, FindingKind::large_memory,
                   Message("finding.large_heap"), Message("hint.large_heap"),
                   counted_.has_ended() || stop() == Stop::heap ? detail : Message())};
    }

    // The dearest cost, if that is far beyond the reference's.
    Slowness costly_call() const {
        const Cost cost = costs().dearest();
        const bool is_beyond =
            reference_
                ? costs().time_of(cost) >
                      reference_->costs.time_of(reference_->costs.dearest()) * int{tolerated_excess}
                : cost != Cost::steps;
        if (verdict_ != Verdict::tle || !is_much_work() || !is_beyond) return {};
        const CostlyLine line = line_of(cost);
        const Count amount = costs()[cost];
        if (cost == Cost::output)
            return {at(line.where, FindingKind::slow_streams, Message("finding.flushing"),
                       Message("hint.flushing"), Message("detail.flushes", {{"amount", amount}})),
                    true};
        if (cost == Cost::input)
            return {at(line.where, FindingKind::slow_streams, Message("finding.slow_input"),
                       Message("hint.slow_input"), Message("detail.reads", {{"amount", amount}})),
                    true};
        const bool is_bytes = cost == Cost::copying;
        Message detail = is_bytes ? Message("detail.copies", {{"amount", in_mib(amount)}})
                                  : Message("detail.steps", {{"amount", amount}});
        if (reference_)
            detail +=
                is_bytes ? Message("detail.reference_copies",
                                   {{"amount", in_mib(reference_->costs[cost])}})
                         : Message("detail.reference_steps", {{"amount", reference_->costs[cost]}});
        return {copies_data(cost, line.callee)
                    ? at(line.where, FindingKind::slow_copying, Message("finding.copying"),
                         Message("hint.copying"), detail)
                    : at(line.where, FindingKind::repeated_work, Message("finding.costly_line"),
                         Message("hint.hidden_loop"), detail),
                is_bytes};
    }

    const judge::PreparedExercise& prepared_;
    const ReferenceCounts& reference_counts_;
    const explain::Inquest& inquest_;
    CaseIndex index_;
    Verdict verdict_;
    const judge::PreparedGroup& group_ = prepared_.suite().group_of(index_);
    const judge::PreparedCase* data_;  // Null for a unit test.
    const std::vector<SourceFile>& sources_;
    CountedProgram program_;
    judge::CaseRun case_run_ = group_.run_of(index_.item);
    std::optional<ReferenceWork> reference_;
    CountedRun counted_;
};

}  // namespace

Slowness explain_slowness(const judge::PreparedExercise& prepared, const ReferenceCounts& reference,
                          const explain::Inquest& inquest, CaseIndex index, Verdict verdict,
                          const judge::PreparedCase* instead) {
    const judge::PreparedGroup& group = prepared.suite().group_of(index);
    const judge::CaseBuild built =
        group.build(inquest.solution, index.item, &prepared.workshop().tool<WorkCounter>());
    if (!built.program) return {};
    Slowness found =
        Inquiry(prepared, reference, inquest, index, verdict, instead, built).first_answer();
    if (!found.finding) return {};
    Finding& finding = *found.finding;
    // A hidden case chose the line, even where another input is shown with it.
    const bool is_hidden = group.group().hidden && instead == nullptr;
    if (is_hidden && could_spell_input(finding, inquest.solution.files())) return {};
    finding.verdict = found.counterexample ? found.counterexample->verdict : verdict;
    finding.from_hidden = is_hidden && finding.input.empty() && !found.counterexample;
    if (!prepared.suite().is_plain(index)) {
        finding.group = group.group().name;
        finding.case_number = index.item + 1;
    }
    return found;
}

}  // namespace grader::cpp
