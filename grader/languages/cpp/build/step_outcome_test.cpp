#include "languages/cpp/build/step_outcome.hpp"

#include <gmock/gmock.h>

#include <csignal>

#include "languages/cpp/compiler.hpp"

namespace grader::cpp {
namespace {

constexpr int rejects = status_of_failed_tool(1);
constexpr int cannot_start = 1;

/// Ends its runs as it is told, the last way for ever, and writes down what was asked of it.
struct ScriptedCompiler final : StepRunner {
    explicit ScriptedCompiler(std::vector<sandbox::Usage> script) : endings(std::move(script)) {}

    sandbox::Run run(StepMode mode) override {
        asked += mode == StepMode::quick   ? "quick "
                 : mode == StepMode::alone ? "alone "
                                           : "syntax ";
        return {endings[std::min(runs++, endings.size() - 1)], {}, {}, false, is_crowded};
    }
    bool is_rejection(const sandbox::Run& run) override { return run.code == rejects; }
    void require_room() override {
        if (is_disk_full) throw Fault(FaultKind::disk_full, "full");
    }
    void require_working_compiler() override {
        if (is_broken) throw Fault(FaultKind::compiler, "broken");
    }
    void pause(Duration /*time*/) override {}

    std::string outcome(bool has_source = true, bool has_failed = false) {
        try {
            const StepOutcome end =
                run_step(*this, sandbox::toolchain_limits, has_source, has_failed);
            return asked + (end.succeeded ? "built" : end.passed_limit ? "limit" : "CE");
        } catch (const Fault& fault) {
            return asked + "fault: " + fault.what();
        }
    }

    std::vector<sandbox::Usage> endings;
    std::size_t runs = 0;
    std::string asked;
    bool is_disk_full = false;
    bool is_broken = false;
    bool is_crowded = false;
};

ScriptedCompiler exiting_with(const std::vector<int>& statuses) {
    std::vector<sandbox::Usage> endings;
    endings.reserve(statuses.size());
    for (const int status : statuses) endings.push_back({.code = status});
    return ScriptedCompiler(endings);
}

}  // namespace

TEST(StepOutcome, ACompileErrorIsConfirmedByARunThatWritesNothing) {
    EXPECT_EQ(exiting_with({0}).outcome(), "quick built");
    ScriptedCompiler compiler = exiting_with({rejects});
    compiler.is_disk_full = true;
    EXPECT_EQ(compiler.outcome(), "quick syntax CE");
    EXPECT_EQ(exiting_with({rejects}).outcome(false), "quick alone CE");
}

TEST(StepOutcome, ASourceThatHasFailedIsFirstReadWithoutWriting) {
    EXPECT_EQ(exiting_with({rejects}).outcome(true, true), "syntax CE");
    EXPECT_EQ(exiting_with({0}).outcome(true, true), "syntax quick built");
    EXPECT_EQ(exiting_with({0, rejects, 0}).outcome(true, true), "syntax quick alone built");
}

TEST(StepOutcome, AFailureThatPassesIsOnlyTriedAgain) {
    EXPECT_EQ(exiting_with({cannot_start, cannot_start, 0}).outcome(), "quick alone alone built");
    EXPECT_EQ(exiting_with({rejects, 0}).outcome(), "quick syntax alone built");
}

TEST(StepOutcome, TheMachinesFailuresAreFaults) {
    using testing::StartsWith;
    EXPECT_THAT(exiting_with({cannot_start}).outcome(),
                StartsWith("quick alone alone alone fault: the compiler itself failed"));
    EXPECT_THAT(exiting_with({status_of_killed_tool(SIGKILL)}).outcome(),
                StartsWith("quick alone alone alone fault: the compiler was killed"));
    ScriptedCompiler without_room = exiting_with({rejects, 0, rejects});
    without_room.is_disk_full = true;
    EXPECT_EQ(without_room.outcome(), "quick syntax alone fault: full");
    ScriptedCompiler broken = exiting_with({rejects});
    broken.is_broken = true;
    EXPECT_EQ(broken.outcome(), "quick syntax fault: broken");
}

TEST(StepOutcome, TooMuchTimeIsACompileErrorUnlessLoadExplainsIt) {
    const sandbox::Usage killed_late{sandbox::Ending::cpu_limit, status_of_killed_tool(SIGKILL)};
    EXPECT_EQ(ScriptedCompiler({killed_late}).outcome(), "quick limit");
    ScriptedCompiler under_load({killed_late, {}});
    under_load.is_crowded = true;
    EXPECT_EQ(under_load.outcome(), "quick alone built");
}

}  // namespace grader::cpp
