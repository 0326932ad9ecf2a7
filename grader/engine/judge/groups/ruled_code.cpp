#include "engine/judge/groups/ruled_code.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "languages/cpp/syntax/lexer.hpp"
#include "spec/solutions.hpp"

namespace grader::judge {
namespace {

bool has_same_code(const SourceFile& one, const SourceFile& other) {
    return std::ranges::equal(cpp::tokenize(one.text), cpp::tokenize(other.text), {},
                              &cpp::Token::text, &cpp::Token::text);
}

}  // namespace

cpp::BuildRequest ruled_code(const Solution& solution) {
    cpp::BuildRequest request = solution.own_code();
    request.function = solution.tools().exercise().function;
    return request;
}

std::vector<cpp::Harness> harnesses_in(const SuiteContext& suite, Scope scope) {
    std::vector<cpp::Harness> found;
    const std::vector<Group>& groups = suite.tools.exercise().suite.groups;
    for (std::size_t index = 0; index < groups.size(); ++index) {
        if (groups[index].hidden && scope == Scope::public_only) continue;
        for (const cpp::Harness* harness : suite.other_group(index).harnesses())
            found.push_back(*harness);
    }
    return found;
}

AttemptCheck::AttemptCheck(const SuiteContext& suite) : suite_(suite) {
    const Exercise& exercise = suite.tools.exercise();
    if (const fs::path starter = spec::starter_path(exercise); fs::exists(starter))
        starter_ = spec::read_solution(exercise, starter);
}

std::optional<CaseResult> AttemptCheck::failure_of(const Solution& solution,
                                                   const cpp::OwnWarnings* compiled) const {
    if (!solution.missing().empty()) return solution.failure("");
    const cpp::BuildRequest code = ruled_code(solution);
    if (!starter_.empty() && std::ranges::all_of(code.sources, [&](const SourceFile& file) {
            return std::ranges::any_of(
                starter_, [&](const SourceFile& given) { return has_same_code(file, given); });
        }))
        return CaseResult{.verdict = Verdict::wa, .message = "This is still the starter."};

    const auto unless_it_compiles = [&]() -> std::optional<CaseResult> {
        const cpp::OwnWarnings found =
            compiled != nullptr
                ? *compiled
                : cpp::find_own_warnings(suite_.tools.toolchain().steps(), code, {"-w"}, {});
        solution.note_limit(found.passed_limit);
        if (found.failure_log.empty()) return std::nullopt;
        solution.note_log(found.failure_log);
        return CaseResult{.verdict = Verdict::ce,
                          .message = "These points are only for code that compiles."};
    };
    bool has_programs = false;
    for (std::size_t index = 0; index < suite_.tools.exercise().suite.groups.size(); ++index) {
        const PreparedGroup& group = suite_.other_group(index);
        if (!group.tests_behaviour() || (group.harnesses().empty() && group.data_of(0) == nullptr))
            continue;
        for (std::size_t item = 0; item < group.group().cases.size(); ++item) {
            has_programs = true;
            const CaseBuild built = group.build(solution, item, nullptr);
            if (!built.program) continue;
            // Where the build has shown that every file compiles, none is compiled again.
            const BuildNotes notes = solution.notes();
            if (compiled == nullptr && built.undefined.empty() && !contains(notes.log, "error") &&
                std::ranges::all_of(code.sources, [&](const SourceFile& file) {
                    return notes.sources.contains(file.name);
                }))
                return std::nullopt;
            // An empty file links too, with a stand-in for all that it should define.
            if (built.undefined.empty() || solution.result_of({index, item}).verdict != Verdict::ce)
                return unless_it_compiles();
        }
    }
    if (std::optional<CaseResult> failure = unless_it_compiles(); failure || !has_programs)
        return failure;
    return CaseResult{.verdict = Verdict::ce,
                      .message = "These points are only for code that some test can run."};
}

}  // namespace grader::judge
