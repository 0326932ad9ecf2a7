#include "explain/explainer.hpp"

#include <algorithm>
#include <future>

#include "base/text.hpp"
#include "explain/source/source_hints.hpp"
#include "explain/wrong/crash_lines.hpp"

namespace grader::explain {
namespace {

constexpr std::size_t most_reruns = 4;

// Public before hidden, since their values can be shown, and small before large. Only one of
// those that ran into a limit, since each may take as long again.
std::vector<FailingInput> worth_rerunning(std::vector<FailingInput> failures) {
    std::ranges::stable_sort(failures, {}, [](const FailingInput& failure) {
        return std::pair(failure.hidden, failure.input.size());
    });
    std::vector<FailingInput> chosen;
    for (const FailingInput& failure : failures) {
        const bool is_quick = failure.verdict == Verdict::wa || failure.verdict == Verdict::re;
        const auto alike = std::ranges::count(chosen, failure.verdict, &FailingInput::verdict);
        if (static_cast<std::size_t>(alike) < (is_quick ? most_reruns : 1))
            chosen.push_back(failure);
    }
    return chosen;
}

}  // namespace

Explainer::Explainer(const judge::PreparedExercise& prepared,
                     std::function<void(const std::string&)> notify)
    : prepared_(prepared),
      notify_(std::move(notify)),
      search_(prepared),
      sanitizer_(prepared.tools(), notify_) {}

void Explainer::attempt(const std::function<void()>& step) const {
    try {
        step();
    } catch (const std::exception& error) {
        notify_(std::string("note: an explanation was left out: ") + error.what());
    }
}

void Explainer::explain(Result& result, const toolchain::Build& build,
                        const judge::Solution* solution) const {
    if (!result.verdict || result.verdict == Verdict::ac || build.sources.empty()) return;
    const auto compile_error = [&] {
        return explain_compile_error(result.compile_log, build.sources,
                                     prepared_.exercise().function);
    };
    if (failed_to_build(result)) {
        result.findings = {compile_error()};
        return;
    }
    std::vector<Finding> judged = std::exchange(result.findings, {});
    const auto has_compile_error = [](const GroupResult& group) {
        return std::ranges::count(group.cases, Verdict::ce, &CaseResult::verdict) > 0;
    };
    if (std::ranges::any_of(result.groups, has_compile_error) &&
        (contains(result.compile_log, "error: ") ||
         contains(result.compile_log, "multiple definition")))
        result.findings = {compile_error()};
    if (build.program) attempt([&] { explain_failure(result, build); });
    attempt([&] {
        for (Finding& finding : find_crash_lines(prepared_, *solution, result)) {
            const auto is_same = [&](const Finding& other) {
                return other.message == finding.message && other.where.line == finding.where.line;
            };
            if (std::ranges::none_of(judged, is_same))
                result.findings.push_back(std::move(finding));
        }
    });
    result.findings.insert(result.findings.end(), judged.begin(), judged.end());
    for (const Finding& hint : find_source_hints(result.compile_log, build.sources)) {
        if (std::ranges::count(result.findings, hint.kind, &Finding::kind) > 0) continue;
        // Whatever else was seen follows from reading no input.
        result.findings.insert(hint.kind == FindingKind::file_redirect ? result.findings.begin()
                                                                       : result.findings.end(),
                               hint);
    }
}

// Also gives the smallest public failure its witness.
std::vector<FailingInput> Explainer::failures_of(Result& result) const {
    std::vector<FailingInput> failures;
    std::optional<std::pair<Evidence*, store::Blob>> smallest;
    for (GroupResult& group : result.groups) {
        for (CaseResult& item : group.cases) {
            if (!item.evidence) continue;
            const CaseIndex index = index_of(prepared_.suite().listed(), group.name, item.name);
            if (!prepared_.suite().is_plain(index)) continue;
            const store::Blob& input = prepared_.suite().at(index).input;
            failures.push_back({input, item.verdict, group.hidden});
            if (!group.hidden && (!smallest || input.size() < smallest->second.size()))
                smallest = {&*item.evidence, input};
        }
    }
    if (smallest)
        attempt([&] { smallest->first->witness = prepared_.tools().witness(smallest->second); });
    return failures;
}

void Explainer::explain_failure(Result& result, const toolchain::Build& build) const {
    std::vector<FailingInput> failures = failures_of(result);
    if (failures.empty()) return;
    auto building = std::async(std::launch::async, [&] { return sanitizer_.build(build.sources); });

    attempt([&] {
        result.counterexample = search_.find(*build.program);
        if (!result.counterexample) return;
        failures.push_back(
            {store::Blob(result.counterexample->input), result.counterexample->verdict});
        result.counterexample->witness = prepared_.tools().witness(failures.back().input);
    });

    const std::optional<store::Blob> checked = building.get();
    if (!checked) return;
    for (const FailingInput& failure : worth_rerunning(std::move(failures))) {
        if (const auto finding = sanitizer_.examine(*checked, build.sources, failure)) {
            result.findings.push_back(*finding);
            return;
        }
    }
}

}  // namespace grader::explain
