#include "languages/cpp/harness/solution_builds.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "languages/cpp/rules/own_warnings.hpp"
#include "languages/cpp/syntax/framework_files.hpp"
#include "languages/cpp/syntax/lexer.hpp"
#include "languages/cpp/toolchain.hpp"
#include "render/messages/catalogue.hpp"

namespace grader::cpp {
namespace {

// Any message about a hidden source can quote it, so the student's files are asked on their own.
std::string public_log_of(const judge::Solution& solution, const HarnessBuild& build,
                          bool is_hidden) {
    const BuildRequest& request = harness_request(solution);
    std::string log = build.own_log;
    if (!is_hidden && !build.program) log += build.harness_log;
    if (is_hidden && !build.program && !contains(log, "error")) {
        log += solution.once<std::string>({&request}, [&] {
            BuildSteps& steps = toolchain_of(solution.tools().workshop()).steps();
            return find_own_warnings(steps, request, {}, {}).failure_log;
        });
    }
    const std::vector<SourceFile> known = request.all_files();
    for (const std::string& name : build.undefined) {
        const std::vector<Token> words = tokenize(name);
        const bool is_public =
            !contains(name, "<") && std::ranges::all_of(words, [&](const Token& word) {
                return word.kind != TokenKind::word ||
                       std::ranges::any_of(known, [&](const SourceFile& file) {
                           return contains(file.text, word.text);
                       });
            });
        if (!is_hidden || is_public)
            log += fmt::format("error: undefined reference to '{}'\n", name);
    }
    return log;
}

Message describe_clash(const std::string& name) {
    return Message("tests.clash", {{"name", printable_line(name)}});
}

void note_build(const judge::Solution& solution, const HarnessBuild& build, bool is_hidden) {
    solution.note_use(build.sources, public_log_of(solution, build, is_hidden));
    solution.note({.ambiguity = build.ambiguity, .lacks_definitions = !build.undefined.empty()});
    if (build.clash.empty()) return;
    solution.note({.doubts = {english(describe_clash(build.clash)) +
                              " A student cannot know a hidden test's names, so rename or qualify "
                              "that in the tests, and grade again."}});
}

}  // namespace

const BuildRequest& harness_request(const judge::Solution& solution) {
    return solution.once<BuildRequest>({}, [&] {
        const Exercise& exercise = solution.tools().exercise();
        BuildRequest request = judge::request_for(exercise, solution.files());
        std::erase_if(request.sources, [](const SourceFile& file) {
            return !file.is_named && is_framework_file(file.name);
        });
        request.function.reset();
        if (!exercise.submit.empty()) request.linking = Linking::all_sources;
        return request;
    });
}

const judge::CaseBuild& program_with(const judge::Solution& solution, const Harness& harness,
                                     bool is_hidden, const Instrumentation* watcher) {
    return solution.once<judge::CaseBuild>({&harness, watcher}, [&]() -> judge::CaseBuild {
        BuildSteps& steps = toolchain_of(solution.tools().workshop()).steps();
        const BuildRequest& request = harness_request(solution);
        HarnessBuild build =
            build_harness(steps, watcher != nullptr ? watcher->watched(request) : request, harness);
        if (watcher != nullptr &&
            build.undefined != program_with(solution, harness, is_hidden, nullptr).undefined)
            build = build_harness(steps, optimised(watcher->watched(request)), harness);
        solution.note({.passed_limit = build.passed_limit});
        CaseResult result =
            build.program ? CaseResult() : solution.failure(build.own_log + build.harness_log);
        if (!build.program && solution.missing().empty())
            result.message = Message("tests.do_not_compile");
        if (!build.clash.empty()) result.message = describe_clash(build.clash);
        if (watcher != nullptr) return {build.program, result, request.sources, build.undefined};
        note_build(solution, build, is_hidden);
        return {build.program, result, request.sources, build.undefined,
                solution.luck_with(build.sources, harness.files, build.has_unset_locals)};
    });
}

CaseResult undefined_call(const std::string& function) {
    return {.verdict = Verdict::ce,
            .message = Message("tests.undefined_call", {{"function", function}})};
}

}  // namespace grader::cpp
