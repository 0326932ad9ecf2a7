#include "languages/cpp/frameworks/tests_of_student.hpp"

#include <algorithm>

#include "engine/judge/timeouts.hpp"
#include "languages/cpp/harness/solution_builds.hpp"
#include "languages/cpp/toolchain.hpp"
#include "sandbox/machine.hpp"

namespace grader::cpp {

TestsOfStudent::TestsOfStudent(const judge::AuthorTools& tools, Framework framework,
                               std::vector<SourceFile> files, const BuildRequest& reference,
                               const Location& where)
    : tools_(tools), framework_(framework) {
    constexpr std::size_t most_tests = 200;
    for (SourceFile& file : files) file.text = without_own_main(std::move(file.text));
    files = with_prefix(tests_prefix, std::move(files));
    try {
        const FrameworkSetup setup = set_up_framework(tools, framework, files, where, true);
        harness_ = setup.harness;
        may_fork_ = setup.may_fork;
    } catch (const InputError& error) {
        // The group has made sure of one edition, so the student has asked for another.
        problem_ = {.verdict = Verdict::ce,
                    .message = Message("own_tests.cannot_build",
                                       {{"cause", error.diagnostics()[0].cause}})};
        return;
    }
    harness_.is_trusted = false;
    harness_.required.insert(harness_.required.begin(), files[0].name);
    harness_.files.insert(harness_.files.end(), files.begin(), files.end());

    const std::optional<Runnable> program = build_with(reference);
    if (!program) {
        problem_ = {.verdict = Verdict::ce, .message = Message("own_tests.not_with_reference")};
        return;
    }
    on_reference_.emplace(tools.workshop(), *program);
    Invocation listing = listing_invocation(tools.exercise(), framework, "");
    listing.limits = judge::invocation_for(tools.exercise()).limits;
    const auto tests = read_listing(on_reference_->run(listing, Descriptor::in_memory()));
    if (!tests) {
        problem_ = {.verdict = Verdict::re, .message = Message("own_tests.ended_early")};
    } else if (tests->empty() || tests->size() > most_tests) {
        problem_ = {.verdict = Verdict::wa,
                    .message = Message("own_tests.how_many", {{"most", most_tests}})};
    } else {
        for (const ListedTest& test : *tests)
            (run(*on_reference_, test) == Verdict::ac ? passing_ : failing_).push_back(test);
    }
}

std::optional<Runnable> TestsOfStudent::build_with(const BuildRequest& solution) const {
    const HarnessBuild build = build_harness(toolchain_of(tools_.workshop()), solution, harness_);
    if (build.passed_limit) passed_limit_ = true;
    return build.program;
}

Verdict TestsOfStudent::run(const Program& program, const ListedTest& test) const {
    Invocation invocation = test_invocation(tools_.exercise(), framework_, test.name, test.tags);
    invocation.may_fork = may_fork_;
    const judge::SettledRun settled = judge::run_until_settled(
        [&](sandbox::RunConditions conditions) {
            invocation.conditions = conditions;
            return program.run(invocation, Descriptor::in_memory());
        },
        invocation.limits.time, sandbox::cpus_share_cores());
    return read_test_run(settled.run, test.name, invocation.limits, {}).verdict;
}

std::optional<ListedTest> TestsOfStudent::catcher_of(const BuildRequest& wrong) const {
    const std::optional<Runnable> built = passing_.empty() ? std::nullopt : build_with(wrong);
    if (!built) return std::nullopt;
    const Program program(tools_.workshop(), *built);
    // Among many tests that fail by chance, some would otherwise seem to catch each solution.
    const auto always_tells_them_apart = [&](const ListedTest& test) {
        constexpr int rounds = 8;
        for (int round = 0; round < rounds; ++round) {
            const Verdict verdict = run(program, test);
            if (!is_failure(verdict) || verdict == Verdict::ce ||
                run(*on_reference_, test) != Verdict::ac)
                return false;
            if (verdict == Verdict::tle) round += rounds / 2 - 1;  // Each of those takes long.
        }
        return true;
    };
    const auto catcher = std::ranges::find_if(passing_, always_tells_them_apart);
    return catcher == passing_.end() ? std::nullopt : std::optional(*catcher);
}

}  // namespace grader::cpp
