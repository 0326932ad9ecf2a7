#include "languages/cpp/harness/solution_builds.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "languages/cpp/build/compile_log.hpp"
#include "languages/cpp/frameworks/public_code.hpp"
#include "languages/cpp/harness/undefined_symbols.hpp"
#include "languages/cpp/installed_library.hpp"
#include "languages/cpp/rules/own_warnings.hpp"
#include "languages/cpp/syntax/framework_files.hpp"
#include "languages/cpp/syntax/lexer.hpp"
#include "render/messages/catalogue.hpp"
#include "spec/solutions.hpp"

namespace grader::cpp {
namespace {

const std::string& own_errors_of(const judge::Solution& solution) {
    const BuildRequest& request = harness_request(solution);
    return solution.once<std::string>({&request}, [&] {
        return find_own_warnings(toolchain_of(solution.tools().workshop()), request, {}, {})
            .failure_log;
    });
}

BuildRequest watched_request(const judge::Solution& solution, const Harness& harness,
                             const Instrumentation& watcher) {
    const BuildRequest watched = watcher.watched(harness_request(solution));
    return harness.has_default_main ? without_vector_checks(watched) : watched;
}

// Only its object tells whether a spare is needed. The checked build is not optimised, and so needs
// all that any other does.
Harness without_idle_spares(const judge::Solution& solution, Harness harness) {
    if (harness.spares.empty() || solution.checks() == nullptr) return harness;
    const Workshop& workshop = solution.tools().workshop();
    const auto checked = judge::unless_checks_fail<HarnessBuild>(workshop, [&] {
        return build_harness(toolchain_of(workshop),
                             watched_request(solution, harness, *solution.checks()), harness);
    });
    for (const std::string& name : checked.idle_spares) {
        if (checked.program) std::erase(harness.spares, name);
    }
    return harness;
}

// Any message about a hidden source can quote it, so the student's files are asked on their own.
std::string public_log_of(const judge::Solution& solution, const HarnessBuild& build,
                          bool is_hidden) {
    const BuildRequest& request = harness_request(solution);
    std::string log = build.own_log;
    if (!is_hidden && !build.program) log += build.harness_log;
    if (is_hidden && !build.program && !contains(log, "error")) log += own_errors_of(solution);
    const auto is_known = [files = request.all_files()](const Token& word) {
        return word.kind != TokenKind::word || std::ranges::any_of(files, [&](auto& file) {
                   return contains(file.text, word.text);
               });
    };
    for (const std::string& name : build.undefined) {
        if (!is_hidden || (!contains(name, "<") && std::ranges::all_of(tokenize(name), is_known)))
            log += fmt::format("error: undefined reference to '{}'\n", name);
    }
    return log;
}

// Tells the author, at the first error's place if it has one.
[[noreturn]] void fail_to_build(const judge::Solution& reference, const Harness& harness,
                                const HarnessBuild& build, const std::string& log, Location where) {
    const Exercise& exercise = reference.tools().exercise();
    const fs::path solution = reference.tools().reference().source();
    std::vector<SourceFile> shown;  // By the names in the log.
    std::map<std::string, fs::path> paths;
    const auto add = [&](const std::string& name, const fs::path& path) {
        if (fs::exists(path) && paths.emplace(name, path).second) shown.push_back({name});
    };
    for (const SourceFile& file : reference.files())
        add(file.name, fs::is_directory(solution) ? solution / file.name : solution);
    for (const SourceFile& file : exercise.provided)
        add("provided/" + file.name, exercise.exercise_folder / "provided" / file.name);
    for (const SourceFile& file : harness.files)
        add(shown_log(file.name), exercise.testcase_folder / file.name.substr(tests_prefix.size()));
    const bool has_error = contains(log, "error: ");
    auto [place, cause, context] = first_error(log, shown);
    cause = shorten(cause, 400);
    // An error inside a library's header is placed at the #include that led there.
    if (place.line == 0 && has_error) place = place_in_sources(log, shown).value_or(Location());
    if (place.line > 0) where = {paths.at(place.file), place.line, place.column};
    if (place.line == 0 && contains(log, "grader-runner.cpp:"))
        throw Fault(
            FaultKind::compiler,
            "the grader's test runner does not compile with this version of the framework: " +
                cause);
    if (!build.ambiguity.empty()) cause = english(build.ambiguity);
    if (build.program && !has_error) cause = "nothing defines " + listed(build.undefined);
    const std::string what =
        harness.required.empty() ? "provided/" : harness.required[0].substr(tests_prefix.size());
    if (reference.files().empty())
        throw InputError(where, fmt::format("{} does not build: {}", what, cause), "Mend it.");
    throw InputError(where, fmt::format("{} does not build with the reference: {}", what, cause),
                     fmt::format("Mend it or {}.", solution.native()));
}

class CppHarnesses final : public judge::Harnesses {
public:
    bool provides_main(const Exercise& exercise) const override {
        return !exercise.function && std::ranges::any_of(exercise.provided, [](auto& file) {
            return is_source_name(file.name) && !is_framework_file(file.name) &&
                   defines_function(file.text, "main");
        });
    }

    // Nothing else of the suite is in reach of their compiler.
    std::vector<SourceFile> suite_files(const Exercise& exercise,
                                        const std::vector<std::string>& sources) const override {
        auto files = spec::read_code_in(exercise.testcase_folder, exercise.encoding);
        // A copy of a student's file that the author left there must not be tested in its place.
        std::erase_if(files, [&](const SourceFile& file) {
            return is_asked_for(exercise, file.name) && std::ranges::count(sources, file.name) == 0;
        });
        // With their prefix, a name like <string.h> is not taken for one of these.
        std::vector<std::string> names = sources;
        for (std::string& name : names) name.insert(0, tests_prefix);
        return with_includes(with_prefix(tests_prefix, std::move(files)), names);
    }

    const judge::CaseBuild& build(const judge::Solution& solution, const Harness& harness,
                                  bool is_hidden, const Instrumentation* watcher) const override {
        GRADER_ASSERT(!is_hidden || solution.scope() == Scope::full);
        return solution.once<judge::CaseBuild>({&harness, watcher}, [&]() -> judge::CaseBuild {
            Toolchain& toolchain = toolchain_of(solution.tools().workshop());
            const BuildRequest& request = harness_request(solution);
            const auto watched_by = [&](const Instrumentation& how) {
                const BuildRequest watched = watched_request(solution, harness, how);
                const Harness used =
                    watcher != nullptr ? without_idle_spares(solution, harness) : harness;
                HarnessBuild made = build_harness(toolchain, watched, used);
                // What is left undefined must not depend on the optimiser.
                if (!watched.check_flags.empty() &&
                    (made.borrows_inline_code || !made.undefined.empty()) &&
                    made.undefined !=
                        build(solution, harness, is_hidden, solution.plain()).undefined)
                    made = build_harness(toolchain, optimised(watched), used);
                return made;
            };
            HarnessBuild made;
            if (watcher != nullptr) {
                made = watched_by(*watcher);
            } else if (solution.checks() != nullptr) {
                made = judge::unless_checks_fail<HarnessBuild>(
                    toolchain.workshop(), [&] { return watched_by(*solution.checks()); });
            }
            const bool is_checked = watcher == nullptr && made.program;
            if (watcher == nullptr && !is_checked)
                made = build_harness(toolchain, request, harness);
            solution.note({.passed_limit = made.passed_limit});
            CaseResult result =
                made.program ? CaseResult() : solution.failure(made.own_log + made.harness_log);
            if (!made.program && solution.missing().empty())
                result.message = Message("tests.do_not_compile");
            if (!made.clash.empty())
                result.message = Message("tests.clash", {{"name", printable_line(made.clash)}});
            judge::CaseBuild built{
                made.program,
                result,
                request.sources,
                made.undefined,
                solution.luck_with(made.sources, made.tests, made.has_unset_locals),
                is_checked};
            if (watcher != nullptr) return built;
            solution.note_use(made.sources, public_log_of(solution, made, is_hidden));
            solution.note(
                {.ambiguity = made.ambiguity, .lacks_definitions = !made.undefined.empty()});
            if (!made.clash.empty())
                solution.note({.doubts = {result.message + Message("attention.clash")}});
            return built;
        });
    }

    std::string own_errors(const judge::Solution& solution) const override {
        return own_errors_of(solution);
    }

    std::optional<CaseResult> undefined_call_in(const sandbox::Run& run,
                                                const judge::CaseBuild& build) const override {
        const std::optional<std::string> name = stand_in_called(run.log);
        if (!name || std::ranges::count(build.undefined, *name) == 0) return std::nullopt;
        return undefined_call(*name);
    }

    Runnable require_build(const judge::Solution& reference, const Harness& harness,
                           const Location& where) const override {
        const HarnessBuild made = build_harness(toolchain_of(reference.tools().workshop()),
                                                harness_request(reference), harness);
        const std::string log = made.own_log + made.harness_log;
        if (made.program && !made.harness_needs_undefined && !contains(log, " error: "))
            return *made.program;
        fail_to_build(reference, harness, made, log, where);
    }

    void require_compiling_alone(const judge::AuthorTools& tools, const Harness& harness,
                                 const Location& where) const override {
        const judge::Solution nothing(tools, {});
        const HarnessBuild made =
            build_harness(toolchain_of(tools.workshop()), harness_request(nothing), harness);
        if (!made.authors_log.empty())
            fail_to_build(nothing, harness, made, made.authors_log, where);
    }

    void require_public_code(const Exercise& exercise, const Group& group,
                             const NamedFiles& packed) const override {
        cpp::require_public_code(exercise, group, packed);
    }

    // Newer systems have no package of Catch2 2, which is one header.
    NamedFiles files_for_package(const Workshop& workshop,
                                 const std::string& package) const override {
        const std::string header = "catch2/catch.hpp";
        if (package != "catch2") return {};
        const auto library = find_library(toolchain_of(workshop), header, {});
        return library ? NamedFiles{{header, store::Blob::of_file(library->header)}} : NamedFiles();
    }
};

}  // namespace

const judge::Harnesses& harnesses_part() {
    static const CppHarnesses part;
    return part;
}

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

std::vector<SourceFile> with_includes(const std::vector<SourceFile>& files,
                                      const std::vector<std::string>& sources) {
    const Staging staging(files);
    const FileSet named = filtered(staging.all(), [&](std::size_t file) {
        return std::ranges::count(sources, files[file].name) > 0;
    });
    std::vector<SourceFile> chosen;
    for (const std::size_t file : staging.with_includes(named)) chosen.push_back(files[file]);
    return chosen;
}

bool is_asked_for(const Exercise& exercise, std::string_view name) {
    return std::ranges::count(exercise.submit, folded_file_name(name), folded_file_name) > 0;
}

CaseResult undefined_call(const std::string& function) {
    return {.verdict = Verdict::ce,
            .message = Message("tests.undefined_call", {{"function", function}})};
}

}  // namespace grader::cpp
