#include "languages/cpp/diagnose/wrong/crash_lines.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "languages/cpp/memory/memory_checker.hpp"
#include "languages/cpp/memory/sanitizer_report.hpp"

namespace grader::cpp {
namespace {

struct FailedRun {
    CaseIndex index;
    Finding place;  // With only its group and its case.
    bool is_crash = false;
};

// Without the trap, a function that lacks its return goes on to some other fault.
class ReturnChecker final : public Instrumentation {
public:
    explicit ReturnChecker(const MemoryChecker& checker) : checker_(checker) {}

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

// Public before hidden, and crashes before wrong answers, which seldom have such a cause.
std::vector<FailedRun> worth_checking(const judge::PreparedSuite& suite, const Result& result) {
    constexpr std::size_t most_runs = 6;
    std::vector<FailedRun> failures;
    for (const GroupResult& group : result.groups) {
        for (std::size_t item = 0; item < group.cases.size(); ++item) {
            const Verdict verdict = group.cases[item].verdict;
            if (verdict != Verdict::re && verdict != Verdict::wa) continue;
            const CaseIndex index = index_of(suite.listed(), group.name, group.cases[item].name);
            if (suite.is_plain(index) || !runs_solution(group.style)) continue;
            failures.push_back(
                {index,
                 {.from_hidden = group.hidden, .group = group.name, .case_number = item + 1},
                 verdict == Verdict::re});
        }
    }
    std::ranges::stable_sort(failures, {}, [](const FailedRun& run) {
        return std::pair(!run.is_crash, run.place.from_hidden);
    });
    failures.resize(std::min(failures.size(), most_runs));
    return failures;
}

}  // namespace

std::vector<Finding> find_crash_lines(const judge::PreparedExercise& prepared,
                                      const judge::Solution& solution, const Result& result) {
    const std::vector<FailedRun> failures = worth_checking(prepared.suite(), result);
    if (failures.empty()) return {};
    const MemoryChecker& checker = prepared.workshop().tool<MemoryChecker>();
    const ReturnChecker return_checker(checker);
    // Otherwise the build of a `memory` group serves.
    const Instrumentation* watcher = &checker;
    if (may_lack_a_return(result)) watcher = &return_checker;
    std::vector<Finding> findings;
    for (const FailedRun& failure : failures) {
        const judge::PreparedGroup& group = prepared.suite().group_of(failure.index);
        const judge::CaseBuild built = group.build(solution, failure.index.item, watcher);
        if (!built.program) continue;
        const judge::CaseRun plain = group.run_of(failure.index.item);
        Invocation invocation = checker.watched(plain.invocation);
        invocation.limits.time /= 6;  // No grade depends on its reaching the end.
        const MemoryReport report = checker.read(
            Program(prepared.workshop(), *built.program).run(invocation, plain.input.open_copy()),
            *built.program, built.sources);
        // A leak fails no test.
        if (!report.finding || report.outcome != MemoryReport::Outcome::bad_access) continue;
        Finding finding = *report.finding;
        const auto is_same = [&](const Finding& other) {
            return (other.where.file == finding.where.file &&
                    other.where.line == finding.where.line) ||
                   (other.from_hidden && failure.place.from_hidden);
        };
        if (std::ranges::any_of(findings, is_same) ||
            (failure.place.from_hidden && could_spell_input(finding, built.sources)))
            continue;
        finding.from_hidden = failure.place.from_hidden;
        finding.group = failure.place.group;
        finding.case_number = failure.place.case_number;
        findings.push_back(std::move(finding));
    }
    return findings;
}

}  // namespace grader::cpp
