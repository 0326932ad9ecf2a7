#include "tools/authoring/verify/examples.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "engine/judge/groups/run_case.hpp"
#include "render/messages/catalogue.hpp"
#include "spec/course.hpp"
#include "spec/function.hpp"
#include "tools/authoring/verify/statement_examples.hpp"

namespace grader::authoring {
namespace {

constexpr const char* example_remedy =
    "Correct it. If the block is not meant as it stands, write `unchecked` after its opening ```.";

// A checker may need more in its answer file than the reference prints, so a case's own comes
// first.
store::Blob right_answer(const judge::PreparedExercise& prepared, const store::Blob& input,
                         const Location& where) {
    for (const CaseIndex index : prepared.suite().plain_cases()) {
        const judge::PreparedCase& data = prepared.suite().at(index);
        if (data.input.digest() == input.digest()) return data.expected;
    }
    return prepared.tools().answer(input, where);
}

std::optional<std::string> objection_to_answer(const judge::AuthorTools& tools,
                                               const std::string& shown,
                                               const judge::PreparedCase& right) {
    // A code block cannot show that the last line has no end.
    if (shown == right.expected.read() + "\n") return std::nullopt;
    try {
        const CaseResult result =
            judge::assess_case(tools, {.output = Descriptor::in_memory(shown)}, right);
        if (result.verdict == Verdict::ac) return std::nullopt;
        if (tools.exercise().comparison.mode == CompareMode::checker)
            return "the answer of this example is wrong. " + english(result.message);
        return fmt::format(
            "the answer of this example is written as {}, but the reference gives {}",
            judge::cite_output(result.evidence->actual),
            judge::cite_output(result.evidence->expected));
    } catch (const Fault& fault) {
        if (fault.kind() != FaultKind::checker) throw;
        return fmt::format("on the answer of this example, {}", fault.what());
    }
}

std::string without_trailing_spaces(std::string_view text) {
    std::string kept;
    for (const std::string& line : split_lines(text))
        kept += line.substr(0, line.find_last_not_of(" \t") + 1) + '\n';
    return kept;
}

// Whatever is wrong with the example throws InputError at its place.
void check_example(const judge::PreparedExercise& prepared, const std::string& file,
                   const Example& example) {
    const Location where{file, example.input.line, 1};
    if (const std::optional<Signature>& function = prepared.exercise().function) {
        try {
            spec::check_literals(example.input.text, file, spec::parameter_types(*function));
            spec::check_literals(example.answer.text, file, {function->result});
        } catch (const InputError& error) {
            throw InputError(where, "in this example, " + error.diagnostics().front().cause);
        }
    }
    store::Blob input(example.input.text);
    // No reader sees a space at the end of a line, so that alone is no flaw.
    if (prepared.tools().objection(input, where))
        input = store::Blob(without_trailing_spaces(example.input.text));
    if (const auto objection = prepared.tools().objection(input, where))
        throw InputError(where, "the input of this example is not valid: " + *objection);
    const judge::PreparedCase right{input, right_answer(prepared, input, where)};
    if (const auto objection = objection_to_answer(prepared.tools(), example.answer.text, right))
        throw InputError({file, example.answer.line, 1}, *objection);
}

}  // namespace

void verify_examples(const judge::PreparedExercise& prepared, Verification& verification) {
    const Exercise& exercise = prepared.exercise();
    for (const fs::path& file : spec::statement_files(exercise)) {
        for (const Example& example :
             find_examples(clean_text(read_file(file), exercise.encoding), exercise.function)) {
            ++verification.examples;
            try {
                check_example(prepared, file, example);
            } catch (const InputError& error) {
                const Diagnostic& problem = error.diagnostics().front();
                if (problem.where.file != file) throw;
                verification.flaws.push_back({problem.where, problem.cause, example_remedy});
            }
        }
    }
}

}  // namespace grader::authoring
