#include "languages/cpp/build/step_outcome.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include "base/text.hpp"
#include "languages/cpp/compiler.hpp"
#include "sandbox/machine.hpp"

namespace grader::cpp {
namespace {

using sandbox::Ending;

bool wrote_too_much(const sandbox::Run& run) {
    return run.ending == Ending::output_limit || run.code == status_of_killed_tool(SIGXFSZ);
}

// Address space runs out well before as much is resident.
bool may_have_run_out_of(Bytes space, const sandbox::Run& run) {
    return run.memory * 2 + mib(64) > space;
}

[[noreturn]] void fail_on_inherited_limit(const char* what, const char* option) {
    throw Fault(FaultKind::compiler,
                fmt::format("the compiler may have run out of {} under a hard limit that the "
                            "grader inherited; raise ulimit {}",
                            what, option));
}

std::optional<StepOutcome> passed_limit(const sandbox::Run& run, const Limits& limits) {
    const auto passed = [](const std::string& what) {
        return StepOutcome{false, "error: " + what + "\n", true};
    };
    if (run.ending == Ending::cpu_limit)
        return passed("compiling took more than " + to_string(limits.time));
    if (wrote_too_much(run)) {
        if (sandbox::inherited_file_size() < limits.output) fail_on_inherited_limit("room", "-Hf");
        return passed(fmt::format(
            "the compiled program is larger than {}; a large array with an initial value is stored "
            "in it whole",
            to_string(limits.output)));
    }
    const Bytes space = std::min(limits.memory, sandbox::inherited_address_space());
    if (!may_have_run_out_of(space, run) || run.code == status_of_killed_tool(SIGKILL))
        return std::nullopt;
    if (space < limits.memory) fail_on_inherited_limit("memory", "-Hv");
    StepOutcome result = passed("compiling came close to its limit of " + to_string(space));
    result.log.insert(0, run.log);
    return result;
}

StepOutcome rejected(StepRunner& runner, const sandbox::Run& run, const Limits& limits) {
    runner.require_working_compiler();
    return passed_limit(run, limits).value_or(StepOutcome{false, run.log});
}

// For a failure that the machine may have had a hand in.
StepOutcome run_alone(StepRunner& runner, const Limits& limits) {
    using namespace std::chrono_literals;
    sandbox::Run run;
    for (const auto pause : {0ms, 200ms, 1000ms}) {
        runner.pause(pause);
        run = runner.run(StepMode::alone);
        if (run.succeeded()) return {true, run.log};
        if (auto outcome = passed_limit(run, limits)) return *outcome;
        if (!runner.is_rejection(run)) continue;
        runner.require_room();
        return rejected(runner, run, limits);
    }
    runner.require_working_compiler();
    throw Fault(FaultKind::compiler,
                run.code == status_of_killed_tool(SIGKILL)
                    ? "the compiler was killed, probably for lack of memory; try fewer --jobs"
                    : "the compiler itself failed on this submission: " +
                          shorten(printable_line(trim(run.log)), 300));
}

}  // namespace

StepOutcome run_step(StepRunner& runner, const Limits& limits, bool has_source, bool has_failed) {
    const auto fault_of_source = [&]() -> std::optional<StepOutcome> {
        const sandbox::Run syntax = runner.run(StepMode::syntax_only);
        return runner.is_rejection(syntax) ? std::optional(rejected(runner, syntax, limits))
                                           : std::nullopt;
    };
    if (auto outcome = has_failed ? fault_of_source() : std::nullopt) return *outcome;
    const sandbox::Run first = runner.run(StepMode::quick);
    if (first.succeeded()) return {true, first.log};
    if (has_source && !has_failed && runner.is_rejection(first)) {
        if (auto outcome = fault_of_source()) return *outcome;
    }
    if (first.ending == Ending::cpu_limit && !first.was_crowded)
        return *passed_limit(first, limits);
    return run_alone(runner, limits);
}

}  // namespace grader::cpp
