#include "engine/judge/groups/run_case.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "engine/compare/compare.hpp"
#include "engine/judge/driver_end.hpp"
#include "engine/judge/endings.hpp"
#include "engine/judge/excerpt.hpp"
#include "engine/judge/groups/interaction.hpp"
#include "engine/judge/groups/near_miss.hpp"
#include "render/messages/catalogue.hpp"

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
        case Ending::deadlock:
        case Ending::jammed:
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

// Standard input, then each data file under its name. It is stored as text, so it holds no words.
Excerpt excerpt_of_inputs(const PreparedCase& item) {
    if (item.files.empty()) return excerpt_from_start(item.input.open());
    constexpr Bytes enough = kib(8);
    std::string text =
        item.input.size() == Bytes{} ? "" : "[stdin]\n" + item.input.open().read_at(0, enough);
    for (const auto& [name, content] : item.files) {
        if (text.size() > enough.count) break;
        const std::string start = content.open().read_at(0, enough);
        const bool is_binary = start.find('\0') != std::string::npos;
        text += is_binary ? fmt::format("[{}, {}]\n", name, to_string(content.size()))
                          : fmt::format("[{}]\n{}{}", name, start,
                                        start.ends_with('\n') || start.empty() ? "" : "\n");
    }
    return excerpt_from_start(Descriptor::in_memory(text));
}

Evidence evidence_of(const sandbox::Run& run, const PreparedCase& item, const Descriptor& expected,
                     const Descriptor& actual, std::optional<compare::Difference> difference) {
    if (difference) difference = past_long_agreement(*difference, expected, actual);
    // A driver's failed assert names the path that it was compiled under.
    const std::string log =
        replace_all(without_driver_end(run.log), "grader-src/grader-tests/", "tests/");
    Evidence evidence{.input_size = item.input.size(),
                      .input = excerpt_of_inputs(item),
                      .expected = difference ? excerpt_around(expected, difference->expected_offset)
                                             : excerpt_from_start(expected),
                      .actual = difference ? excerpt_around(actual, difference->actual_offset)
                                           : excerpt_from_start(actual),
                      .log = excerpt_from_start(Descriptor::in_memory(log))};
    for (const auto& [name, content] : item.files)
        evidence.input_size = evidence.input_size + content.size();
    for (const std::string& word : item.command.arguments)
        evidence.command += (evidence.command.empty() ? "" : " ") + shell_quote(word);
    return evidence;
}

// The first file that is missing or differs. A checker knows only standard output.
std::optional<CaseResult> wrong_file(const Exercise& exercise, const sandbox::Run& run,
                                     const PreparedCase& item) {
    const bool has_checker = exercise.comparison.mode == CompareMode::checker;
    for (const ExpectedFile& file : item.expected_files) {
        const Descriptor expected = file.content.open();
        const auto written = run.files.find(file.name);
        if (written == run.files.end()) {
            return CaseResult{
                .message = Message("case.no_file", {{"file", file.name}}),
                .evidence = evidence_of(run, item, expected, Descriptor::in_memory(), {})};
        }
        const Comparison rule = !file.is_text ? Comparison{.mode = CompareMode::exact}
                                : has_checker ? Comparison()
                                              : exercise.comparison;
        const auto difference = compare::compare_output(expected, written->second, rule);
        if (!difference) continue;
        return CaseResult{
            .message = Message("case.file_differs", {{"file", file.name}}),
            .evidence = evidence_of(run, item, expected, written->second, difference)};
    }
    return std::nullopt;
}

std::optional<CaseResult> wrong_output(const AuthorTools& tools, const sandbox::Run& run,
                                       const PreparedCase& item) {
    const Exercise& exercise = tools.exercise();
    const Descriptor expected = item.expected.open();
    if (exercise.comparison.mode == CompareMode::checker) {
        const Ruling ruling = tools.check(item.input, item.expected, run.output, item.terms);
        if (ruling.credit == 1) return std::nullopt;
        CaseResult result = result_of_ruling(ruling, JudgeRole::checker);
        result.evidence = evidence_of(run, item, expected, run.output, {});
        return result;
    }
    const auto difference = find_difference(exercise, expected, run.output);
    if (!difference ||
        (item.as_saved && !find_difference(exercise, item.as_saved->open(), run.output)))
        return std::nullopt;
    return CaseResult{.message = describe_mismatch(exercise, expected, run.output),
                      .evidence = evidence_of(run, item, expected, run.output, difference)};
}

}  // namespace

Invocation invocation_for(const AuthorTools& tools, const PreparedCase& item) {
    Invocation invocation = invocation_for(tools.exercise());
    if (tools.exercise().comparison.is_interactive())
        invocation.interaction = tools.interaction(item.expected, item.terms);
    invocation.arguments = item.command.arguments;
    invocation.data_files = item.files;
    for (const ExpectedFile& file : item.expected_files)
        invocation.output_files.push_back(file.name);
    return invocation;
}

CaseResult result_of_ending(const sandbox::Run& run, const Limits& limits) {
    return {.verdict = verdict_for(run.ending),
            .cpu = run.cpu,
            .memory = run.memory,
            .message = ending_message(run, limits)};
}

std::string cite_output(const Excerpt& output) {
    return "`" + shorten(printable_line(trim(output.text)), 60) + "`";
}

Diagnostic wrong_answer_flaw(const Case& item, const CaseResult& result) {
    const bool has_outputs =
        result.verdict == Verdict::wa && result.evidence &&
        cite_output(result.evidence->expected) != cite_output(result.evidence->actual);
    if (!has_outputs)
        return {item.where,
                fmt::format("the reference fails `{}`. {}", item.name, english(result.message))};
    return {
        item.where,
        fmt::format("the answer of `{}` is written as {}, but the reference gives {}", item.name,
                    cite_output(result.evidence->expected), cite_output(result.evidence->actual))};
}

CaseResult result_of_ruling(const Ruling& ruling, JudgeRole role) {
    if (ruling.credit == 1) return {.verdict = Verdict::ac};
    return {.verdict = Verdict::wa,
            .message = describe_ruling(ruling, role),
            .partial_credit = ruling.credit,
            .is_partly_right = ruling.is_partial,
            .judge_message = ruling.judge_message};
}

sandbox::Run run_case(const AuthorTools& tools, const Program& program, const PreparedCase& item,
                      sandbox::RunConditions conditions) {
    Invocation invocation = invocation_for(tools, item);
    invocation.conditions = conditions;
    return program.run(invocation, item.input.open_copy());
}

CaseResult try_once(const AuthorTools& tools, const Program& program, const PreparedCase& item,
                    sandbox::RunConditions conditions) {
    return assess_case(tools, run_case(tools, program, item, conditions), item);
}

CaseResult assess_case(const AuthorTools& tools, const sandbox::Run& run,
                       const PreparedCase& item) {
    if (run.interactor) return assess_interaction(tools, run, item);
    const int exit_code = item.command.exit_code;
    if (run.ending != Ending::exited || run.code != exit_code) {
        CaseResult result = result_of_ending(run, invocation_for(tools.exercise()).limits);
        if (run.ending == Ending::exited && exit_code != 0) {
            result.verdict = Verdict::wa;
            result.message =
                Message("case.exit_code", {{"code", run.code}, {"expected", exit_code}});
        }
        // Standard output that is not judged has no answer to stand beside.
        result.evidence =
            item.command.judges_output
                ? evidence_of(run, item, item.expected.open(), run.output, {})
                : evidence_of(run, item, Descriptor::in_memory(), Descriptor::in_memory(), {});
        return result;
    }
    std::optional<CaseResult> wrong =
        item.command.judges_output ? wrong_output(tools, run, item) : std::nullopt;
    if (!wrong || wrong->is_partly_right) {
        if (std::optional<CaseResult> file = wrong_file(tools.exercise(), run, item))
            wrong = std::move(file);
    }
    CaseResult result = wrong.value_or(CaseResult());
    result.verdict = wrong ? Verdict::wa : Verdict::ac;
    result.cpu = run.cpu;
    result.memory = run.memory;
    return result;
}

}  // namespace grader::judge
