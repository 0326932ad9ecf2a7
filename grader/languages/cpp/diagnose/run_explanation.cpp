#include "languages/cpp/diagnose/run_explanation.hpp"

#include <algorithm>

#include "engine/explain/search.hpp"
#include "languages/cpp/diagnose/wrong/repairs.hpp"

namespace grader::cpp {
namespace {

bool has_cause(const std::vector<Finding>& findings) {
    return !std::ranges::all_of(findings, &Finding::also_seen);
}

}  // namespace

void RunExplanation::run() {
    const auto slow = std::ranges::find_if(failed_, is_runaway, &RanCase::verdict);
    if (slow != failed_.end()) inquest_.attempt([&] { explain_slowness(*slow); });
    const bool is_unexplained = std::ranges::any_of(failed_, [&](const RanCase& ran) {
        const bool lacks_input = slowness_.finding &&
                                 slowness_.finding->kind == FindingKind::never_ends &&
                                 slowness_.finding->from_hidden;
        return suite_.is_plain(ran.index) &&
               (!is_runaway(ran.verdict) || !slowness_.is_settled || lacks_input);
    });
    if (is_unexplained && inquest_.build.program) search_and_check();
    rank_findings();
}

void RunExplanation::explain_slowness(const RanCase& failure) {
    if (inquest_.ahead.valid()) inquest_.ahead.wait();
    slow_case_ = failure;
    slowness_ = slowness_finder_.explain(inquest_.solution, inquest_.inputs, failure.index,
                                         failure.verdict);
    // A hidden case chose the line, even where another input is shown with it.
    if (slowness_.finding && failure.is_hidden &&
        could_spell_input(*slowness_.finding, inquest_.solution.files()))
        slowness_ = {};
    counterexample_ = slowness_.counterexample;
}

void RunExplanation::search_and_check() {
    const explain::SmallInputs& inputs = inquest_.inputs;
    const std::shared_future<Checked> checked = std::async(std::launch::async, [&] {
        if (inquest_.ahead.valid()) inquest_.ahead.wait();
        return sanitizer_.build(inquest_.build.sources);
    });
    const auto search = [&](explain::InputSize size) {
        const std::shared_future<Count> work_of_a_run =
            std::async(std::launch::async, [&]() -> Count {
                const std::vector<judge::Sample>& corpus = inputs.corpus(size);
                if (corpus.empty() || checked.get() == nullptr) return 0;
                return checked.get()->work_on(store::Blob(corpus[corpus.size() / 2].input),
                                              explain::most_work_of_a_run);
            });
        std::optional<Counterexample> found = explain::find_counterexample(
            prepared_, inputs, size, *inquest_.build.program, work_of_a_run);
        if (found) counterexample_ = found;
        return found.has_value();
    };
    const bool only_runs_away = std::ranges::all_of(failed_, is_runaway, &RanCase::verdict);
    const bool never_ends = slowness_.finding && slowness_.finding->kind == FindingKind::never_ends;
    const bool needs_input = !slowness_.finding || (never_ends && slowness_.finding->from_hidden);
    if (!only_runs_away || needs_input) {
        inquest_.attempt([&] {
            search(explain::InputSize::small);
            if (!counterexample_ || !is_runaway(counterexample_->verdict) ||
                slowness_.counterexample || (slowness_.finding && !slowness_.finding->from_hidden))
                return;
            const auto plain = std::ranges::find_if(
                failed_, [&](const RanCase& ran) { return suite_.is_plain(ran.index); });
            Slowness on_it = slowness_finder_.explain(inquest_.solution, inquest_.inputs,
                                                      plain->index, counterexample_->verdict,
                                                      inputs.as_case(counterexample_->input));
            if (on_it.finding && !on_it.counterexample) slowness_ = std::move(on_it);
        });
    }
    inquest_.attempt([&] { look_for_faults(checked.get()); });
    const bool has_nothing_to_show =
        !counterexample_ && failed_[0].is_hidden && !has_cause(findings_);
    if (only_runs_away || !has_nothing_to_show) return;
    inquest_.attempt([&] {
        if (search(explain::InputSize::medium)) look_for_faults(checked.get());
    });
}

Trials RunExplanation::trials() const {
    Trials trials{.passing = [this] {
        std::vector<judge::PreparedCase> passing;
        passing.reserve(inquest_.passed.size());
        for (const RanCase& ran : inquest_.passed) passing.push_back(suite_.at(ran.index));
        return passing;
    }};
    const auto is_open = [&](Verdict verdict) {
        return !is_runaway(verdict) || !slowness_.is_settled;
    };
    for (const RanCase& ran : failed_) {
        if (suite_.is_plain(ran.index) && is_open(ran.verdict))
            trials.failing.push_back({suite_.at(ran.index), ran.verdict, ran.is_hidden,
                                      !ran.is_hidden && &ran == failed_.data(), ran.output});
    }
    if (counterexample_ && is_open(counterexample_->verdict))
        trials.failing.push_back({inquest_.inputs.as_case(counterexample_->input),
                                  counterexample_->verdict, false, true, counterexample_->actual});
    if (counterexample_) {
        const std::vector<judge::Sample>& corpus = inquest_.inputs.corpus();
        trials.fails_on_small_input =
            !corpus.empty() &&
            counterexample_->input.size() <= corpus[corpus.size() / 10].input.size();
    }
    std::ranges::stable_sort(trials.failing, std::greater(), &FailingInput::is_shown);
    return trials;
}

void RunExplanation::look_for_faults(const Checked& checked) {
    const Trials all = trials();
    if (all.failing.empty()) return;
    const judge::AuthorTools& tools = prepared_.tools();
    const std::vector<FailingInput> deciding = deciding_inputs(all);
    if (std::optional<Finding> loop = find_loop_on_eof(tools, inquest_.build, deciding))
        findings_.push_back(std::move(*loop));
    if (checked == nullptr || has_cause(findings_)) return;
    // A slip whose repair makes the program right is surer than any fault, which may follow from
    // it.
    const std::vector<Finding> slips = find_warned_slips(tools, *checked, deciding);
    if (has_cause(slips)) {
        findings_ = slips;
        return;
    }
    findings_ = find_faults(*checked, all);
    if (!has_cause(findings_) &&
        (!slowness_.finding || slowness_.finding->kind == FindingKind::never_ends))
        findings_.insert(findings_.end(), slips.begin(), slips.end());
}

void RunExplanation::rank_findings() {
    std::vector<Verdict> shown;
    if (!failed_.empty() && !failed_[0].is_hidden) shown.push_back(failed_[0].verdict);
    if (counterexample_) shown.push_back(counterexample_->verdict);
    const auto explains_runaway = [](const Finding& finding) {
        return !finding.also_seen && finding.verdict && is_runaway(*finding.verdict);
    };
    if (slowness_.finding && std::ranges::none_of(findings_, explains_runaway)) {
        Finding& finding = findings_.emplace_back(*slowness_.finding);
        if (slow_case_ && !suite_.is_plain(slow_case_->index)) {
            finding.group = suite_.listed().groups[slow_case_->index.group].name;
            finding.case_number = slow_case_->index.item + 1;
        }
    }
    for (Finding& finding : findings_) {
        const bool is_on_other_input =
            finding.from_hidden ||
            (finding.verdict && std::ranges::count(shown, *finding.verdict) == 0);
        finding.also_seen |=
            !shown.empty() && finding.input.empty() && finding.group.empty() && is_on_other_input;
    }
    std::ranges::stable_sort(findings_, {}, &Finding::also_seen);
    // Each line from a hidden case could carry a few bits of it.
    bool has_hidden = false;
    std::erase_if(findings_, [&](const Finding& finding) {
        return finding.from_hidden && (could_spell_input(finding, inquest_.solution.files()) ||
                                       std::exchange(has_hidden, true));
    });
    constexpr std::size_t most_findings = 4;
    findings_.resize(std::min(findings_.size(), most_findings));
}

}  // namespace grader::cpp
