#include "languages/cpp/harness/suite_sources.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "languages/cpp/build/compile_log.hpp"
#include "languages/cpp/harness/solution_builds.hpp"
#include "languages/cpp/toolchain.hpp"
#include "render/messages/catalogue.hpp"
#include "spec/solutions.hpp"

namespace grader::cpp {

std::vector<SourceFile> with_includes(const std::vector<SourceFile>& files,
                                      const std::vector<std::string>& sources) {
    const Staging staging(files);
    FileSet found;
    for (std::size_t file = 0; file < files.size(); ++file) {
        if (std::ranges::count(sources, files[file].name) > 0)
            found.merge(staging.with_includes(file));
    }
    std::vector<SourceFile> chosen;
    for (const std::size_t file : found) chosen.push_back(files[file]);
    return chosen;
}

std::vector<SourceFile> suite_files_for(const Exercise& exercise,
                                        const std::vector<std::string>& sources) {
    std::vector<SourceFile> files = spec::read_code_in(exercise.testcase_folder, exercise.encoding);
    // A copy of a student's file that the author left there must not be tested in its place.
    std::erase_if(files, [&](const SourceFile& file) {
        return std::ranges::count(exercise.submit, folded_file_name(file.name), folded_file_name) >
                   0 &&
               std::ranges::count(sources, file.name) == 0;
    });
    // With their prefix, a name like <string.h> is not taken for one of these.
    std::vector<std::string> names;
    names.reserve(sources.size());
    for (const std::string& source : sources) names.push_back(std::string(tests_prefix) + source);
    return with_includes(with_prefix(tests_prefix, std::move(files)), names);
}

[[noreturn]] static void fail_to_build(const judge::Solution& reference, const Harness& harness,
                                       const HarnessBuild& build, const std::string& log,
                                       const Location& where) {
    const judge::AuthorTools& tools = reference.tools();
    const Exercise& exercise = tools.exercise();
    const bool has_error = contains(log, "error: ");
    std::map<std::string, fs::path> paths;  // By the names in the log.
    const fs::path solution = tools.reference().source();
    for (const SourceFile& file : reference.files())
        paths[file.name] = fs::is_directory(solution) ? solution / file.name : solution;
    for (const SourceFile& file : exercise.provided)
        paths["provided/" + file.name] = exercise.exercise_folder / "provided" / file.name;
    for (const SourceFile& file : harness.files) {
        const std::string name = file.name.substr(tests_prefix.size());
        if (fs::exists(exercise.testcase_folder / name))
            paths["tests/" + name] = exercise.testcase_folder / name;
    }
    std::vector<SourceFile> named;
    named.reserve(paths.size());
    for (const auto& [name, path] : paths) named.push_back({name});
    CompilerMessage error = first_error(log, named);
    // An error inside a library's header is placed at the #include that led there.
    if (error.where.line == 0 && has_error)
        error.where = place_in_sources(log, named).value_or(Location());
    if (contains(log, "grader-runner.cpp:") && error.where.line == 0) {
        throw Fault(
            FaultKind::compiler,
            "the grader's test runner does not compile with this version of the framework: " +
                shorten(error.text, 400));
    }
    const std::string cause = build.program && !has_error
                                  ? "nothing defines " + listed(build.undefined)
                              : !build.ambiguity.empty() ? english(build.ambiguity)
                                                         : shorten(error.text, 400);
    const std::string what =
        harness.required.empty() ? "provided/" : harness.required[0].substr(tests_prefix.size());
    throw InputError(
        error.where.line > 0
            ? Location{paths.at(error.where.file), error.where.line, error.where.column}
            : where,
        fmt::format("{} does not build{}: {}", what,
                    reference.files().empty() ? "" : " with the reference", cause),
        reference.files().empty() ? "Mend it." : fmt::format("Mend it or {}.", solution.native()));
}

Runnable require_build(const judge::Solution& reference, const Harness& harness,
                       const Location& where) {
    const HarnessBuild build = build_harness(toolchain_of(reference.tools().workshop()).steps(),
                                             harness_request(reference), harness);
    const std::string log = build.own_log + build.harness_log;
    if (build.program && !build.harness_needs_undefined && !contains(log, " error: "))
        return *build.program;
    fail_to_build(reference, harness, build, log, where);
}

void require_compiling_alone(const judge::AuthorTools& tools, const Harness& harness,
                             const Location& where) {
    const judge::Solution nothing(tools, {});
    const HarnessBuild build =
        build_harness(toolchain_of(tools.workshop()).steps(), harness_request(nothing), harness);
    if (!build.authors_log.empty())
        fail_to_build(nothing, harness, build, build.authors_log, where);
}

}  // namespace grader::cpp
