#include "engine/explain/run_explanation.hpp"

#include <algorithm>

#include "engine/explain/wrong/repairs.hpp"
#include "engine/explain/wrong/search.hpp"
#include "engine/judge/memory/sanitizer_report.hpp"

namespace grader::explain {
namespace {

bool has_cause(const std::vector<Finding>& findings) {
    return !std::ranges::all_of(findings, &Finding::also_seen);
}

std::optional<std::string> whole_output(const CaseResult& item) {
    if (!item.evidence || item.evidence->actual.cut_before || item.evidence->actual.cut_after)
        return std::nullopt;
    return item.evidence->actual.text;
}

}  // namespace

RunExplanation::RunExplanation(const Explainer& explainer, const Result& result,
                               const cpp::Build& build, const judge::Solution& solution,
                               const std::shared_future<void>& ahead)
    : explainer_(explainer),
      suite_(explainer.prepared_.suite()),
      build_(build),
      solution_(solution),
      ahead_(ahead) {
    for (const GroupResult& group : result.groups) {
        for (const CaseResult& item : group.cases) {
            if (!item.cpu) continue;
            const CaseIndex index = index_of(suite_.listed(), group.name, item.name);
            const judge::PreparedGroup& prepared = suite_.group_of(index);
            if (prepared.data_of(index.item) == nullptr && prepared.harnesses().empty()) continue;
            const RanCase ran{index, item.verdict, group.hidden,
                              item.evidence ? item.evidence->input_size
                                            : prepared.run_of(index.item).input.size(),
                              whole_output(item)};
            if (is_failure(item.verdict)) failed_.push_back(ran);
            if (item.verdict == Verdict::ac && suite_.is_plain(index)) passed_.push_back(ran);
        }
    }
    std::ranges::stable_sort(failed_, {},
                             [](const RanCase& ran) { return std::pair(ran.is_hidden, ran.size); });
    std::ranges::stable_sort(passed_, {}, &RanCase::size);
}

void RunExplanation::attempt(const std::function<void()>& step) {
    is_whole_ &= explainer_.attempt(step);
}

bool RunExplanation::run() {
    const auto slow = std::ranges::find_if(failed_, is_runaway, &RanCase::verdict);
    if (slow != failed_.end()) attempt([&] { explain_slowness(*slow); });
    const bool is_unexplained = std::ranges::any_of(failed_, [&](const RanCase& ran) {
        const bool lacks_input = slowness_.finding &&
                                 slowness_.finding->kind == FindingKind::never_ends &&
                                 slowness_.finding->from_hidden;
        return suite_.is_plain(ran.index) &&
               (!is_runaway(ran.verdict) || !slowness_.is_settled || lacks_input);
    });
    if (is_unexplained && build_.program) search_and_check();
    if (needs_conversation()) {
        attempt([&] {
            counterexample = find_counterexample(explainer_.prepared_, explainer_.small_inputs_,
                                                 InputSize::small, *build_.program);
        });
    }
    rank_findings();
    return is_whole_;
}

// A generated input has no written answer or arguments, so it stands only for cases that have none.
bool RunExplanation::needs_conversation() const {
    const Exercise& exercise = explainer_.prepared_.exercise();
    if (!exercise.comparison.is_interactive() || !build_.program || failed_.empty() ||
        !failed_[0].is_hidden || is_runaway(failed_[0].verdict))
        return false;
    const CaseIndex index = failed_[0].index;
    const judge::PreparedCase* data = suite_.group_of(index).data_of(index.item);
    return data != nullptr && suite_.group_of(index).harnesses().empty() && !data->has_command() &&
           data->terms.args.empty() && !data->terms.out_of &&
           !suite_.listed().groups[index.group].cases[index.item].expected;
}

void RunExplanation::explain_slowness(const RanCase& failure) {
    if (ahead_.valid()) ahead_.wait();
    slow_case_ = failure;
    slowness_ = explainer_.slowness_.explain(solution_, failure.index, failure.verdict);
    // A hidden case chose the line, even where another input is shown with it.
    if (slowness_.finding && failure.is_hidden &&
        judge::could_spell_input(*slowness_.finding, solution_.files()))
        slowness_ = {};
    counterexample = slowness_.counterexample;
}

void RunExplanation::search_and_check() {
    const SmallInputs& inputs = explainer_.small_inputs_;
    const std::shared_future<Checked> checked = std::async(std::launch::async, [&] {
        if (ahead_.valid()) ahead_.wait();
        return explainer_.sanitizer_.build(build_.sources);
    });
    const auto search = [&](InputSize size) {
        const std::shared_future<Count> work_of_a_run =
            std::async(std::launch::async, [&]() -> Count {
                const std::vector<judge::Sample>& corpus = inputs.corpus(size);
                if (corpus.empty() || checked.get() == nullptr) return 0;
                return checked.get()->work_on(store::Blob(corpus[corpus.size() / 2].input),
                                              most_work_of_a_run);
            });
        std::optional<Counterexample> found =
            find_counterexample(explainer_.prepared_, inputs, size, *build_.program, work_of_a_run);
        if (found) counterexample = found;
        return found.has_value();
    };
    const bool only_runs_away = std::ranges::all_of(failed_, is_runaway, &RanCase::verdict);
    const bool never_ends = slowness_.finding && slowness_.finding->kind == FindingKind::never_ends;
    const bool needs_input = !slowness_.finding || (never_ends && slowness_.finding->from_hidden);
    if (!only_runs_away || needs_input) {
        attempt([&] {
            search(InputSize::small);
            if (!counterexample || !is_runaway(counterexample->verdict) ||
                slowness_.counterexample || (slowness_.finding && !slowness_.finding->from_hidden))
                return;
            const auto plain = std::ranges::find_if(
                failed_, [&](const RanCase& ran) { return suite_.is_plain(ran.index); });
            Slowness on_it =
                explainer_.slowness_.explain(solution_, plain->index, counterexample->verdict,
                                             inputs.as_case(counterexample->input));
            if (on_it.finding && !on_it.counterexample) slowness_ = std::move(on_it);
        });
    }
    attempt([&] { look_for_faults(checked.get()); });
    const bool has_nothing_to_show =
        !counterexample && failed_[0].is_hidden && !has_cause(findings);
    if (only_runs_away || !has_nothing_to_show) return;
    attempt([&] {
        if (search(InputSize::medium)) look_for_faults(checked.get());
    });
}

Trials RunExplanation::trials() const {
    Trials trials{.passing = [this] {
        std::vector<judge::PreparedCase> passing;
        passing.reserve(passed_.size());
        for (const RanCase& ran : passed_) passing.push_back(suite_.at(ran.index));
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
    if (counterexample && is_open(counterexample->verdict))
        trials.failing.push_back({explainer_.small_inputs_.as_case(counterexample->input),
                                  counterexample->verdict, false, true, counterexample->actual});
    if (counterexample) {
        const std::vector<judge::Sample>& corpus = explainer_.small_inputs_.corpus();
        trials.fails_on_small_input =
            !corpus.empty() &&
            counterexample->input.size() <= corpus[corpus.size() / 10].input.size();
    }
    std::ranges::stable_sort(trials.failing, std::greater(), &FailingInput::is_shown);
    return trials;
}

void RunExplanation::look_for_faults(const Checked& checked) {
    const Trials all = trials();
    if (all.failing.empty()) return;
    const judge::AuthorTools& tools = explainer_.prepared_.tools();
    const std::vector<FailingInput> deciding = deciding_inputs(all);
    if (std::optional<Finding> loop = find_loop_on_eof(tools, build_, deciding))
        findings.push_back(std::move(*loop));
    if (checked == nullptr || has_cause(findings)) return;
    // A slip whose repair makes the program right is surer than any fault, which may follow from
    // it.
    const std::vector<Finding> slips = find_warned_slips(tools, *checked, deciding);
    if (has_cause(slips)) {
        findings = slips;
        return;
    }
    findings = find_faults(*checked, all);
    if (!has_cause(findings) &&
        (!slowness_.finding || slowness_.finding->kind == FindingKind::never_ends))
        findings.insert(findings.end(), slips.begin(), slips.end());
}

void RunExplanation::rank_findings() {
    std::vector<Verdict> shown;
    if (!failed_.empty() && !failed_[0].is_hidden) shown.push_back(failed_[0].verdict);
    if (counterexample) shown.push_back(counterexample->verdict);
    const auto explains_runaway = [](const Finding& finding) {
        return !finding.also_seen && finding.verdict && is_runaway(*finding.verdict);
    };
    if (slowness_.finding && std::ranges::none_of(findings, explains_runaway)) {
        Finding& finding = findings.emplace_back(*slowness_.finding);
        if (slow_case_ && !suite_.is_plain(slow_case_->index)) {
            finding.group = suite_.listed().groups[slow_case_->index.group].name;
            finding.case_number = slow_case_->index.item + 1;
        }
    }
    for (Finding& finding : findings) {
        const bool is_on_other_input =
            finding.from_hidden ||
            (finding.verdict && std::ranges::count(shown, *finding.verdict) == 0);
        finding.also_seen |=
            !shown.empty() && finding.input.empty() && finding.group.empty() && is_on_other_input;
    }
    std::ranges::stable_sort(findings, {}, &Finding::also_seen);
    // Each line from a hidden case could carry a few bits of it.
    bool has_hidden = false;
    std::erase_if(findings, [&](const Finding& finding) {
        return finding.from_hidden && (judge::could_spell_input(finding, solution_.files()) ||
                                       std::exchange(has_hidden, true));
    });
    constexpr std::size_t most_findings = 4;
    findings.resize(std::min(findings.size(), most_findings));
}

}  // namespace grader::explain
