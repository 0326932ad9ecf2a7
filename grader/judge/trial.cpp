#include "judge/trial.hpp"

#include "compare/compare.hpp"
#include "judge/excerpt.hpp"
#include "judge/near_miss.hpp"

namespace grader::judge {
namespace {

using sandbox::Ending;

// Busy neighbours slow a program through shared caches and cores. One that is still running at
// this multiple of its limit is slow on its own account; one that ends sooner gets another run.
constexpr double overtime = 1.5;

bool may_be_load(const sandbox::Run& run, const Limits& limits) {
    return (run.ending == Ending::cpu_limit && run.cpu < scaled(limits.time, overtime)) ||
           (run.ending == Ending::wall_limit && run.had_company);
}

Verdict verdict_for(Ending ending) {
    switch (ending) {
        case Ending::memory_limit:
            return Verdict::mle;
        case Ending::output_limit:
            return Verdict::ole;
        case Ending::cpu_limit:
        case Ending::wall_limit:
            return Verdict::tle;
        default:
            return Verdict::re;
    }
}

// An excerpt that starts with a very long token or line would end before the sides part.
compare::Difference past_long_agreement(compare::Difference at, const Descriptor& expected,
                                        const Descriptor& actual) {
    constexpr Bytes step{512};
    for (std::string part;
         (part = expected.read_at(at.expected_offset, step)).size() == step.count &&
         part == actual.read_at(at.actual_offset, step);) {
        at = {at.expected_offset + step.count, at.actual_offset + step.count};
    }
    return at;
}

std::optional<compare::Difference> find_difference(const Exercise& exercise,
                                                   const Descriptor& expected,
                                                   const Descriptor& actual) {
    if (!exercise.function) return compare::compare_output(expected, actual, exercise.comparison);
    return compare::compare_values(expected.read_all(), actual.read_all(),
                                   exercise.function->result, exercise.comparison);
}

}  // namespace

Trial try_case(const Kit& kit, const toolchain::Program& program, const PreparedCase& item) {
    toolchain::Invocation invocation = invocation_for(kit.exercise());
    invocation.overtime = overtime;
    const sandbox::Run run = program.run(invocation, item.input.open_copy());
    if (may_be_load(run, invocation.limits))
        return {try_once(kit, program, item, sandbox::Company::none), true};
    return {assess(kit, run, item), !run.had_company};
}

CaseResult try_once(const Kit& kit, const toolchain::Program& program, const PreparedCase& item,
                    sandbox::Company company) {
    toolchain::Invocation invocation = invocation_for(kit.exercise());
    invocation.company = company;
    return assess(kit, program.run(invocation, item.input.open_copy()), item);
}

CaseResult assess(const Kit& kit, const sandbox::Run& run, const PreparedCase& item) {
    const Exercise& exercise = kit.exercise();
    CaseResult result{.verdict = Verdict::ac, .cpu = run.cpu, .memory = run.memory};
    const Descriptor expected = item.expected.open();
    std::optional<compare::Difference> difference;
    if (!run.succeeded()) {
        result.verdict = verdict_for(run.ending);
        result.message = "The program " + sandbox::describe_ending(run, exercise.limits) + ".";
    } else if (exercise.comparison.mode == CompareMode::checker) {
        const std::optional<std::string> objection =
            kit.check(item.input, item.expected, run.output);
        if (!objection) return result;
        result.verdict = Verdict::wa;
        result.message = objection->empty() ? "The checker rejected the output."
                                            : "The checker says: " + *objection;
    } else {
        difference = find_difference(exercise, expected, run.output);
        if (!difference) return result;
        difference = past_long_agreement(*difference, expected, run.output);
        result.verdict = Verdict::wa;
        result.message = describe_mismatch(exercise, expected, run.output);
    }
    result.evidence =
        Evidence{.input_size = item.input.size(),
                 .input = excerpt_from_start(item.input.open()),
                 .expected = difference ? excerpt_around(expected, difference->expected_offset)
                                        : excerpt_from_start(expected),
                 .actual = difference ? excerpt_around(run.output, difference->actual_offset)
                                      : excerpt_from_start(run.output),
                 .log = excerpt_from_start(Descriptor::in_memory(run.log))};
    return result;
}

}  // namespace grader::judge
