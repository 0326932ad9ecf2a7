#include "languages/cpp/diagnose/wrong/causes.hpp"

#include <algorithm>

#include "model/finding_at.hpp"

namespace grader::cpp {
namespace {

// Of one kind, for one question. A run that ends at a limit is dear, and counts as all of them.
constexpr std::size_t most_reruns = 3;

const Finding* find_fault(const std::vector<Finding>& faults, const Finding& fault) {
    const auto found = std::ranges::find_if(faults, [&](const Finding& other) {
        return other.kind == fault.kind && is_same_line(other.where, fault.where);
    });
    return found == faults.end() ? nullptr : &*found;
}

// The two shortest, and the two nearest in size. An overflow goes with the values and not the size.
std::vector<explain::RanCase> witnesses_for(const Finding& fault, Bytes size,
                                            std::vector<explain::RanCase> passed) {
    constexpr std::ptrdiff_t each = 2;
    const auto ratio = [&](const explain::RanCase& ran) {
        const auto [less, more] = std::minmax({ran.size.count + 1, size.count + 1});
        return static_cast<double>(more) / static_cast<double>(less);
    };
    std::ranges::stable_sort(passed.begin() + std::min(each, std::ssize(passed)), passed.end(), {},
                             ratio);
    const std::ptrdiff_t count = fault.kind == FindingKind::signed_overflow ? each : 2 * each;
    passed.erase(passed.begin() + std::min(count, std::ssize(passed)), passed.end());
    return passed;
}

}  // namespace

bool has_cause(const std::vector<Finding>& findings) {
    return !std::ranges::all_of(findings, &Finding::also_seen);
}

std::span<const FailingInput> deciding_inputs(const std::vector<FailingInput>& failing) {
    const FailingInput& first = failing.at(0);
    const auto end = std::ranges::find_if(failing, [&](const FailingInput& other) {
        if (first.is_shown) return !other.is_shown;
        return other.verdict != first.verdict ||
               &other ==
                   &first + std::min(failing.size(), is_runaway(first.verdict) ? 1 : most_reruns);
    });
    return {failing.begin(), end};
}

std::vector<Finding> sort_out(
    const std::vector<Rerun>& reruns,
    const std::function<bool(const Finding&, const FailingInput&)>& is_harmless) {
    const auto is_cause = [&](const Finding& fault, const Rerun& rerun) {
        const Verdict verdict = rerun.failure->verdict;
        for (const Rerun& other : reruns) {
            if (other.failure->verdict == verdict && find_fault(other.faults, fault) == nullptr)
                return false;
        }
        const bool ends_a_crash =
            verdict == Verdict::re && find_fault({rerun.faults.back()}, fault) != nullptr;
        return ends_a_crash || fault.kind == FindingKind::uninitialised ||
               !is_harmless(fault, *rerun.failure);
    };
    std::vector<Finding> findings;
    for (const Rerun& rerun : reruns) {
        for (const Finding& fault : rerun.faults) {
            if (find_fault(findings, fault) == nullptr)
                findings.emplace_back(fault).also_seen = fault.also_seen || !is_cause(fault, rerun);
            // What follows a cause in its run may be only its effect.
            if (!find_fault(findings, fault)->also_seen) break;
        }
    }
    return findings;
}

std::vector<Finding> find_faults(const CheckedProgram& checked,
                                 const std::vector<FailingInput>& failing,
                                 const judge::PreparedSuite& suite,
                                 const std::vector<explain::RanCase>& passed) {
    std::vector<Rerun> reruns;
    for (const FailingInput& failure : deciding_inputs(failing))
        reruns.push_back({&failure, checked.faults_on(failure)});
    Memo<std::vector<Finding>> on_passing;
    std::vector<Finding> findings =
        sort_out(reruns, [&](const Finding& fault, const FailingInput& failure) {
            // With no right answer to compare with, a wrong one has to change with the memory's
            // layout.
            if (passed.empty())
                return failure.verdict == Verdict::wa && checked.prints_the_same(failure);
            // Otherwise it is harmless if half of the witnesses have it too.
            const auto witnesses = witnesses_for(fault, failure.data.input.size(), passed);
            return std::ssize(witnesses) <=
                   2 * std::ranges::count_if(witnesses, [&](const explain::RanCase& ran) {
                       const store::Blob& input = suite.at(ran.index).input;
                       return find_fault(
                                  on_passing.get(input.digest(),
                                                 [&] { return checked.faults_on_passing(input); }),
                                  fault) != nullptr;
                   });
        });
    if (has_cause(findings)) return findings;
    for (const FailingInput& other : std::span(failing).subspan(
             reruns.size(), std::min(most_reruns, failing.size() - reruns.size()))) {
        for (const Finding& fault : checked.faults_on(other)) {
            if (find_fault(findings, fault) != nullptr) continue;
            findings.emplace_back(fault).also_seen = true;
            return findings;
        }
        if (is_runaway(other.verdict)) break;
    }
    return findings;
}

std::vector<Finding> ranked(std::vector<Finding> findings, const std::vector<Verdict>& shown,
                            const std::vector<SourceFile>& files) {
    constexpr std::size_t most_findings = 4;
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
        return finding.from_hidden &&
               (could_spell_input(finding, files) || std::exchange(has_hidden, true));
    });
    findings.resize(std::min(findings.size(), most_findings));
    return findings;
}

}  // namespace grader::cpp
