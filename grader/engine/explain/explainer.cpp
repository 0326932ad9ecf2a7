#include "engine/explain/explainer.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "engine/explain/run_explanation.hpp"
#include "engine/explain/source/compile_errors.hpp"
#include "engine/explain/source/habits.hpp"
#include "engine/explain/wrong/crash_lines.hpp"
#include "store/result_json.hpp"

namespace grader::explain {
namespace {

bool has_compile_error(const Result& result) {
    const auto has_one = [](const GroupResult& group) {
        return std::ranges::count(group.cases, Verdict::ce, &CaseResult::verdict) > 0;
    };
    return std::ranges::any_of(result.groups, has_one) &&
           (contains(result.compile_log, "error: ") ||
            contains(result.compile_log, "multiple definition"));
}

// A program whose streams are swapped fails most cases, and prints the same whatever its input is.
bool seems_cut_off(const Result& result) {
    std::ptrdiff_t balance = 0;
    std::set<std::string> outputs;
    if (result.counterexample) outputs.emplace(trim(result.counterexample->actual));
    for (const GroupResult& group : result.groups) {
        for (const CaseResult& item : group.cases) {
            balance += item.verdict == Verdict::ac ? -1 : is_failure(item.verdict) ? 1 : 0;
            if (item.verdict == Verdict::wa && item.evidence)
                outputs.emplace(trim(item.evidence->actual.text));
        }
    }
    return balance >= 0 && outputs.size() <= 1;
}

// Whatever else was seen follows from reading no input.
void add_habits(Result& result, const cpp::Build& build) {
    for (Finding& habit : find_habits(result.compile_log, build.sources)) {
        if (std::ranges::count(result.findings, habit.kind, &Finding::kind) > 0) continue;
        habit.also_seen = habit.kind != FindingKind::file_redirect || !seems_cut_off(result);
        for (Finding& other : result.findings)
            other.also_seen |= !habit.also_seen && other.group.empty();
        result.findings.push_back(std::move(habit));
    }
}

// The usual message would have the student look for memory or speed.
void reword_runaways(Result& result) {
    const auto endless =
        std::ranges::find(result.findings, FindingKind::never_ends, &Finding::kind);
    if (endless == result.findings.end() || endless->also_seen || endless->verdict != Verdict::mle)
        return;
    const std::string message = "The program kept going until it was stopped at the memory limit.";
    if (result.counterexample && result.counterexample->verdict == Verdict::mle)
        result.counterexample->message = message;
    for (GroupResult& group : result.groups) {
        for (CaseResult& item : group.cases) {
            if (item.verdict == Verdict::mle) item.message = message;
        }
    }
}

}  // namespace

Explainer::Explainer(const judge::PreparedExercise& prepared,
                     std::function<void(const std::string&)> notify)
    : prepared_(prepared),
      notify_(std::move(notify)),
      small_inputs_(prepared),
      sanitizer_(prepared.tools(), notify_),
      slowness_(prepared, small_inputs_) {}

bool Explainer::attempt(const std::function<void()>& step) const {
    try {
        step();
        return true;
    } catch (const std::exception& error) {
        notify_(std::string("note: an explanation was left out: ") + error.what());
        return false;
    }
}

// If it fails, explain() meets the same failure and tells of it.
std::shared_future<void> Explainer::build_ahead(const std::vector<SourceFile>& files,
                                                const cpp::Build& build, CaseIndex index,
                                                Verdict verdict) const {
    if (!prepared_.suite().is_plain(index)) return {};
    return std::async(std::launch::async, [=, this] {
        if (is_runaway(verdict)) {
            slowness_.build_ahead(judge::Solution(prepared_.tools(), files, build), index);
        } else {
            sanitizer_.build(build.sources);
        }
    });
}

void Explainer::explain(Result& result, const cpp::Build& build, const judge::Solution* solution,
                        const std::shared_future<void>& ahead) const {
    if (!result.verdict || result.verdict == Verdict::ac || build.sources.empty()) return;
    const std::vector<Finding> judged = std::exchange(result.findings, {});
    if (failed_to_build(result) || has_compile_error(result))
        result.findings = {explain_compile_error(result.compile_log, build.sources,
                                                 prepared_.exercise().function)};
    if (failed_to_build(result)) return;
    attempt([&] {
        const Result runs = explained_runs(result, build, *solution, ahead);
        result.counterexample = runs.counterexample;
        for (const Finding& finding : runs.findings) {
            const auto is_same = [&](const Finding& other) {
                return other.message == finding.message && other.where.line == finding.where.line;
            };
            if (std::ranges::none_of(judged, is_same)) result.findings.push_back(finding);
        }
    });
    result.findings.insert(result.findings.end(), judged.begin(), judged.end());
    add_habits(result, build);
    std::ranges::stable_sort(result.findings, {}, &Finding::also_seen);
    reword_runaways(result);
    attempt([&] { add_witnesses(result); });
}

Result Explainer::explained_runs(const Result& result, const cpp::Build& build,
                                 const judge::Solution& solution,
                                 const std::shared_future<void>& ahead) const {
    std::vector<std::string> parts = {hash_of_sources(solution.files()),
                                      hash_of_sources(build.sources),
                                      prepared_.suite().hash(),
                                      prepared_.conditions_of({}),
                                      hash_of_parts(result.record->flags),
                                      small_inputs_.identity()};
    for (const GroupResult& group : result.groups) {
        for (const CaseResult& item : group.cases)
            parts.insert(parts.end(), {group.name, item.name, name_of(item.verdict)});
    }
    const Digest key = store::cache_key("explanation", parts);
    const store::Cache& cache = prepared_.toolchain().cache();
    if (const auto known = cache.find_note(key); known && !prepared_.options().fresh)
        return store::result_from_json(store::ParsedJson::parse(*known));

    RunExplanation explanation(*this, result, build, solution, ahead);
    bool is_whole = explanation.run();
    Result runs{.findings = std::move(explanation.findings),
                .counterexample = std::move(explanation.counterexample)};
    is_whole &= attempt([&] {
        for (Finding& finding : find_crash_lines(prepared_, solution, result))
            runs.findings.push_back(std::move(finding));
    });
    if (is_whole && sanitizer_.is_complete())
        cache.keep_note(key, store::dump(store::to_json(runs)));
    return runs;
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
