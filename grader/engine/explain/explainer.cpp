#include "engine/explain/explainer.hpp"

#include <algorithm>

#include "engine/explain/search.hpp"
#include "store/result_json.hpp"

namespace grader::explain {
namespace {

std::optional<std::string> whole_output(const CaseResult& item) {
    if (!item.evidence || item.evidence->actual.cut_before || item.evidence->actual.cut_after)
        return std::nullopt;
    return item.evidence->actual.text;
}

bool has_compile_error(const GroupResult& group) {
    return std::ranges::count(group.cases, Verdict::ce, &CaseResult::verdict) > 0;
}

}  // namespace

Explainer::Explainer(const judge::PreparedExercise& prepared, Notify notify)
    : prepared_(prepared),
      notify_(std::move(notify)),
      small_inputs_(prepared),
      diagnosis_(prepared.exercise().language->diagnosis(prepared, notify_)) {
    if (!diagnosis_) diagnosis_ = std::make_shared<Diagnosis>(prepared);
}

void Explainer::warm_up() const {
    try {
        diagnosis_->warm_up();
        small_inputs_.corpus();
    } catch (const InputError&) {  // No score needs these, and an explanation will tell of it.
    }
}

void Explainer::explain(Result& result, const Build& build, const judge::Solution* solution,
                        const std::shared_future<void>& ahead) const {
    if (!result.verdict || result.verdict == Verdict::ac || build.sources.empty()) return;
    const std::vector<Finding> judged = std::exchange(result.findings, {});
    if (failed_to_build(result) || std::ranges::any_of(result.groups, has_compile_error)) {
        if (auto error = diagnosis_->explain_build(result, build)) result.findings = {*error};
    }
    if (failed_to_build(result)) return;

    Inquest inquest{result, build, *solution, small_inputs_, ahead, notify_};
    inquest.attempt([&] { explain_runs(inquest); });
    result.counterexample = inquest.counterexample;
    const auto is_among = [](const Finding& finding, const std::vector<Finding>& others) {
        return std::ranges::any_of(others, [&](const Finding& other) {
            return other.message == finding.message && other.where.line == finding.where.line;
        });
    };
    // Where one fault fails a case and a memory group too, it is told as the cause of the first.
    for (const Finding& finding : inquest.findings) {
        if (!finding.also_seen || !is_among(finding, judged)) result.findings.push_back(finding);
    }
    for (const Finding& finding : judged) {
        if (!finding.also_seen || !is_among(finding, result.findings))
            result.findings.push_back(finding);
    }
    diagnosis_->conclude(result, build);
    std::ranges::stable_sort(result.findings, {}, &Finding::also_seen);
    inquest.attempt([&] { add_witnesses(result); });
}

void Explainer::sort_cases(Inquest& inquest) const {
    const judge::PreparedSuite& suite = prepared_.suite();
    for (const GroupResult& group : inquest.result.groups) {
        for (const CaseResult& item : group.cases) {
            if (!item.cpu || !runs_solution(group.style)) continue;
            const CaseIndex index = index_of(suite.listed(), group.name, item.name);
            const RanCase ran{index, item.verdict, group.hidden,
                              item.evidence ? item.evidence->input_size
                                            : suite.group_of(index).run_of(index.item).input.size(),
                              whole_output(item)};
            if (is_failure(item.verdict)) inquest.failed.push_back(ran);
            if (item.verdict == Verdict::ac && suite.is_plain(index)) inquest.passed.push_back(ran);
        }
    }
    std::ranges::stable_sort(inquest.failed, {},
                             [](const RanCase& ran) { return std::pair(ran.is_hidden, ran.size); });
    std::ranges::stable_sort(inquest.passed, {}, &RanCase::size);
}

void Explainer::explain_runs(Inquest& inquest) const {
    std::vector<std::string> parts = {hash_of_sources(inquest.solution.files()),
                                      hash_of_sources(inquest.build.sources),
                                      prepared_.suite().hash(),
                                      prepared_.conditions(),
                                      hash_of_parts(inquest.result.record->flags),
                                      small_inputs_.identity()};
    for (const GroupResult& group : inquest.result.groups) {
        for (const CaseResult& item : group.cases)
            parts.insert(parts.end(), {group.name, item.name, name_of(item.verdict)});
    }
    const Digest key = store::cache_key("explanation", parts);
    const store::Cache& cache = prepared_.workshop().cache();
    if (const auto known = cache.find_note(key); known && !prepared_.options().fresh) {
        Result runs = store::result_from_json(store::ParsedJson::parse(*known));
        inquest.findings = std::move(runs.findings);
        inquest.counterexample = std::move(runs.counterexample);
        return;
    }
    sort_cases(inquest);
    diagnosis_->explain_runs(inquest);
    if (needs_conversation(inquest)) {
        inquest.counterexample =
            find_counterexample(prepared_, small_inputs_, InputSize::small, *inquest.build.program);
    }
    const Result runs{.findings = inquest.findings, .counterexample = inquest.counterexample};
    if (inquest.is_whole) cache.keep_note(key, store::dump(store::to_json(runs)));
}

// A generated input has no written answer or arguments, so it stands only for cases that have none.
bool Explainer::needs_conversation(const Inquest& inquest) const {
    if (!prepared_.exercise().comparison.is_interactive() || !inquest.build.program ||
        inquest.failed.empty() || !inquest.failed[0].is_hidden ||
        is_runaway(inquest.failed[0].verdict))
        return false;
    const std::size_t item = inquest.failed[0].index.item;
    const judge::PreparedGroup& group = prepared_.suite().group_of(inquest.failed[0].index);
    const judge::PreparedCase* data = group.data_of(item);
    return data != nullptr && group.harnesses().empty() && !data->has_command() &&
           data->terms.args.empty() && !data->terms.out_of && !group.group().cases[item].expected;
}

// For the shortest public failure, and for the counterexample.
void Explainer::add_witnesses(Result& result) const {
    std::optional<std::pair<Evidence*, store::Blob>> smallest;
    for (GroupResult& group : result.groups) {
        for (CaseResult& item : group.cases) {
            if (!item.evidence || group.hidden) continue;
            const CaseIndex index = index_of(prepared_.suite().listed(), group.name, item.name);
            if (!prepared_.suite().is_plain(index)) continue;
            const store::Blob& input = prepared_.suite().at(index).input;
            if (!smallest || input.size() < smallest->second.size())
                smallest = {&*item.evidence, input};
        }
    }
    if (smallest) smallest->first->witness = prepared_.tools().witness(smallest->second);
    if (result.counterexample)
        result.counterexample->witness =
            prepared_.tools().witness(store::Blob(result.counterexample->input));
}

}  // namespace grader::explain
