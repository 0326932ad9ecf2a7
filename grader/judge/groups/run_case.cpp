#include "judge/groups/run_case.hpp"

#include "compare/compare.hpp"
#include "judge/excerpt.hpp"
#include "judge/groups/near_miss.hpp"

namespace grader::judge {
namespace {

using sandbox::Ending;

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

sandbox::Run run_case(const AuthorTools& tools, const toolchain::Program& program,
                      const PreparedCase& item, sandbox::RunConditions conditions) {
    toolchain::Invocation invocation = invocation_for(tools.exercise());
    invocation.conditions = conditions;
    return program.run(invocation, item.input.open_copy());
}

CaseResult try_once(const AuthorTools& tools, const toolchain::Program& program,
                    const PreparedCase& item, sandbox::RunConditions conditions) {
    return assess_case(tools, run_case(tools, program, item, conditions), item);
}

CaseResult assess_case(const AuthorTools& tools, const sandbox::Run& run,
                       const PreparedCase& item) {
    const Exercise& exercise = tools.exercise();
    CaseResult result{.verdict = Verdict::ac, .cpu = run.cpu, .memory = run.memory};
    const Descriptor expected = item.expected.open();
    std::optional<compare::Difference> difference;
    if (!run.succeeded()) {
        result.verdict = verdict_for(run.ending);
        result.message =
            "The program " + sandbox::describe_ending(run, invocation_for(exercise).limits) + ".";
    } else if (exercise.comparison.mode == CompareMode::checker) {
        const std::optional<std::string> objection =
            tools.check(item.input, item.expected, run.output);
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
