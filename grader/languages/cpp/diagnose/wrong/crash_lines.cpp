#include "languages/cpp/diagnose/wrong/crash_lines.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "languages/cpp/memory/memory_checker.hpp"
#include "model/finding_at.hpp"

namespace grader::cpp {
namespace {

// Without the trap, a function that lacks its return goes on to some other fault.
class ReturnChecker final : public Instrumentation {
public:
    explicit ReturnChecker(const Workshop& workshop) : checker_(workshop.tool<MemoryChecker>()) {}

    BuildRequest watched(BuildRequest request) const override {
        request = checker_.watched(std::move(request));
        request.check_flags.insert(request.check_flags.end(),
                                   {"-fsanitize=return", "-fsanitize-undefined-trap-on-error"});
        return request;
    }

private:
    const MemoryChecker& checker_;
};

// The warnings about a header that only tests include are not in the log, but its trap shows.
bool may_lack_a_return(const Result& result) {
    return contains(result.compile_log, "-Wreturn-type") ||
           std::ranges::any_of(result.groups, [](const GroupResult& group) {
               return std::ranges::any_of(group.cases, [](const CaseResult& item) {
                   return item.message.has("ending.illegal_instruction");
               });
           });
}

}  // namespace

std::vector<Finding> find_crash_lines(const judge::PreparedExercise& prepared,
                                      const explain::Inquest& inquest) {
    constexpr std::size_t most_runs = 6;
    constexpr int shorter_wait = 6;  // No grade depends on a run's reaching its end.
    std::vector<explain::RanCase> failures = inquest.failed;
    std::erase_if(failures, [&](const explain::RanCase& ran) {
        return prepared.suite().is_plain(ran.index) ||
               (ran.verdict != Verdict::re && ran.verdict != Verdict::wa);
    });
    if (failures.empty()) return {};
    // Wrong answers seldom have such a cause.
    std::ranges::stable_sort(
        failures, {}, [](const explain::RanCase& ran) { return ran.verdict != Verdict::re; });
    failures.resize(std::min(failures.size(), most_runs));

    if (find_memory_checker(prepared.workshop()) == nullptr) return {};
    const MemoryChecker& checker = prepared.workshop().tool<MemoryChecker>();
    const ReturnChecker return_checker(prepared.workshop());
    const Instrumentation* watcher = &checker;  // Then the build of a `memory` group serves.
    if (may_lack_a_return(inquest.result)) watcher = &return_checker;
    std::vector<Finding> findings;
    for (const explain::RanCase& failure : failures) {
        const judge::PreparedGroup& group = prepared.suite().group_of(failure.index);
        const judge::CaseBuild built = group.build(inquest.solution, failure.index.item, watcher);
        if (!built.program) continue;
        const judge::CaseRun plain = group.run_of(failure.index.item);
        Invocation invocation = checker.watched(plain.invocation, Leaks::ignore);
        invocation.limits.time /= shorter_wait;
        const MemoryReport report = checker.read(
            Program(prepared.workshop(), *built.program).run(invocation, plain.input.open_copy()),
            *built.program, built.sources, Leaks::ignore);
        if (report.findings.empty()) continue;
        const auto is_same = [&](const Finding& other) {
            return is_same_line(other.where, report.findings[0].where) ||
                   (other.from_hidden && failure.is_hidden);
        };
        if (std::ranges::any_of(findings, is_same) ||
            (failure.is_hidden && could_spell_input(report.findings[0], built.sources)))
            continue;
        Finding& finding = findings.emplace_back(report.findings[0]);
        finding.from_hidden = failure.is_hidden;
        finding.group = group.group().name;
        finding.case_number = failure.index.item + 1;
    }
    return findings;
}

}  // namespace grader::cpp
