#include "tools/authoring/verify/examples.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "engine/judge/groups/run_case.hpp"
#include "render/messages/catalogue.hpp"
#include "spec/course.hpp"
#include "spec/shown_values.hpp"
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

// Turns a function's values into literals. False if they are not plain values, and so no example.
bool read_values(Example& example, const Signature& function) {
    const auto read = [&](ShownText& shown, auto reader) {
        try {
            const std::optional<std::string> literals = reader(shown.text, function);
            if (literals) shown.text = *literals;
            return literals.has_value();
        } catch (const InputError& error) {
            throw InputError(shown.where, "this example does not fit the signature: " +
                                              error.diagnostics().front().cause);
        }
    };
    return read(example.input, spec::read_shown_arguments) &&
           read(example.answer, spec::read_shown_result);
}

std::string without_trailing_spaces(std::string_view text) {
    std::string kept;
    for (const std::string& line : split_lines(text))
        kept += line.substr(0, line.find_last_not_of(" \t") + 1) + '\n';
    return kept;
}

// Whatever is wrong with the example throws InputError at its place.
bool check_example(const judge::PreparedExercise& prepared, Example example) {
    const std::optional<Signature>& function = prepared.exercise().function;
    if (function && !read_values(example, *function)) return false;
    store::Blob input(example.input.text);
    // No reader sees a space at the end of a line, so that alone is no flaw.
    if (prepared.tools().objection(input, example.input.where))
        input = store::Blob(without_trailing_spaces(example.input.text));
    if (const auto objection = prepared.tools().objection(input, example.input.where))
        throw InputError(example.input.where,
                         "the input of this example is not valid: " + *objection);
    const judge::PreparedCase right{input, right_answer(prepared, input, example.input.where)};
    if (const auto objection = objection_to_answer(prepared.tools(), example.answer.text, right))
        throw InputError(example.answer.where, *objection);
    return true;
}

}  // namespace

void verify_examples(const judge::PreparedExercise& prepared, Verification& verification) {
    std::vector<Statement> statements;
    for (const fs::path& file : spec::statement_files(prepared.exercise()))
        statements.push_back({file, clean_text(read_file(file))});
    for (const Example& example : find_examples(statements, prepared.exercise().function)) {
        try {
            if (check_example(prepared, example)) ++verification.examples;
        } catch (const InputError& error) {
            const Diagnostic& problem = error.diagnostics().front();
            if (problem.where.file != example.input.where.file) throw;
            ++verification.examples;
            verification.flaws.push_back({problem.where, problem.cause, example_remedy});
        }
    }
}

}  // namespace grader::authoring
