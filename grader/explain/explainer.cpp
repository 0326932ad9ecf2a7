#include "explain/explainer.hpp"

#include <algorithm>
#include <future>

#include "base/text.hpp"
#include "explain/source_hints.hpp"

namespace grader::explain {
namespace {

constexpr std::size_t most_reruns = 4;

CaseIndex index_of(const Suite& suite, const std::string& group_name,
                   const std::string& case_name) {
    const auto group = std::ranges::find(suite.groups, group_name, &Group::name);
    const auto item = std::ranges::find(group->cases, case_name, &Case::name);
    return {static_cast<std::size_t>(group - suite.groups.begin()),
            static_cast<std::size_t>(item - group->cases.begin())};
}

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

void Explainer::explain(Result& result, const toolchain::Build& build) const {
    if (!result.verdict || result.verdict == Verdict::ac || build.sources.empty()) return;
    if (result.verdict == Verdict::ce) {
        result.findings = {explain_compile_error(result.compile_log, build.sources,
                                                 prepared_.exercise().function)};
        return;
    }
    attempt([&] { explain_failure(result, build); });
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
            const CaseIndex index = index_of(prepared_.exercise().suite, group.name, item.name);
            const judge::PreparedCase* data = prepared_.suite().group_of(index).data_of(index.item);
            if (data == nullptr) continue;
            const store::Blob& input = data->input;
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
    auto building = std::async(std::launch::async, [&] { return sanitizer_.build(build.sources); });
    std::vector<FailingInput> failures = failures_of(result);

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
