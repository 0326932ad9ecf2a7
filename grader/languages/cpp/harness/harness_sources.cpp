#include "languages/cpp/harness/harness_sources.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "engine/language/language.hpp"
#include "languages/cpp/harness/driver_end.hpp"
#include "languages/cpp/harness/framework_first.hpp"
#include "languages/cpp/harness/macro_guard.hpp"
#include "languages/cpp/syntax/framework_files.hpp"
#include "languages/cpp/syntax/lexer.hpp"

namespace grader::cpp {
namespace {

bool is_optimised(const Flags& flags) {
    const auto last = std::find_if(flags.rbegin(), flags.rend(),
                                   [](const std::string& flag) { return flag.starts_with("-O"); });
    return last != flags.rend() && *last != "-O0";
}

}  // namespace

std::vector<SourceFile> staged_files(const BuildRequest& request, const Harness& harness) {
    std::vector<SourceFile> files = request.all_files();
    files.insert(files.end(), harness.files.begin(), harness.files.end());
    return files;
}

HarnessSources::HarnessSources(BuildSteps& steps, const BuildRequest& request,
                               const Harness& harness)
    : steps_(steps),
      request_(request),
      harness_(harness),
      files_(staged_files(request, harness)),
      staging_(files_, request.prelude),
      settings_{working_flags(steps, request), build_limits_for(request.memory)} {
    // An object that is left for the linker to compile does not list its symbols.
    if (contains(join(request.flags, " "), "-flto")) settings_.flags.emplace_back("-fno-lto");
}

bool HarnessSources::includes_students_code(std::size_t source) const {
    return std::ranges::any_of(staging_.with_includes(source),
                               [&](std::size_t file) { return origin(file) == Origin::student; });
}

StepResult HarnessSources::compile(std::size_t source) const {
    const bool has_students_code = includes_students_code(source);
    const bool is_framework =
        origin(source) != Origin::student && is_framework_file(files_[source].name);
    StepSettings settings = settings_;
    // A framework takes long to optimise, and no time to run.
    if (is_framework) settings.flags = followed_by(request_.flags, {"-O0"});
    if (origin(source) == Origin::tests || is_framework) {
        settings.flags = followed_by(settings.flags, harness_.compile_options);
        if (!has_students_code) settings.flags.emplace_back("-w");
    }
    const Unit unit = staging_.unit(source);
    if (origin(source) == Origin::student || harness_.has_default_main)
        return compile_unit(source, unit, settings);
    // What looks like a call of exit() may be none.
    const Unit marked = with_exits_marked(unit);
    StepResult result = compile_unit(source, marked, settings);
    return result.product || marked.own_headers.empty() ? result
                                                        : compile_unit(source, unit, settings);
}

StepResult HarnessSources::compile_unit(std::size_t source, const Unit& unit,
                                        StepSettings settings) const {
    const bool is_framework = is_framework_file(files_[source].name);
    if (!includes_students_code(source) &&
        (origin(source) != Origin::tests || harness_.is_trusted || is_framework)) {
        settings.limits.time *= 10;
        return steps_.compile_once(unit, settings);
    }
    StepResult result = compile_with_students_code(source, unit, settings);
    if (!result.product || !contains(result.log, "-Wreturn-type") || !is_optimised(settings.flags))
        return result;
    // A function that ends without a return would run on into whatever follows it, and that can
    // be the end of a test that passes.
    settings.flags =
        followed_by(settings.flags, {"-fsanitize=return", "-fsanitize-undefined-trap-on-error"});
    return compile_with_students_code(source, unit, settings);
}

StepResult HarnessSources::compile_with_students_code(std::size_t source, const Unit& unit,
                                                      const StepSettings& settings) const {
    if (origin(source) == Origin::student)
        return compile_solution(steps_, unit, settings, request_);
    const CompileStep framework_first = [&](const Unit& edited, const StepSettings& with) {
        return compile_with_framework_first(steps_, edited, with);
    };
    const CompileStep guarded = [&](const Unit& edited, const StepSettings& with) {
        return compile_guarded(steps_, framework_first, edited, with);
    };
    return compile_filled(guarded, unit, settings, request_);
}

StepResult HarnessSources::headers_alone(const FileSet& used,
                                         std::optional<std::size_t> helper) const {
    std::string text;
    for (const std::size_t file : used) {
        if (origin(file) == Origin::student) continue;
        for (const Include& include : includes_in(files_[file].text)) {
            const std::optional<std::size_t> meant = staging_.meant_by(include.name, file);
            if (meant && origin(*meant) == Origin::student &&
                !contains(text, files_[*meant].name + '"'))
                text += fmt::format("#include \"../{}\"\n", files_[*meant].name);
        }
    }
    if (helper) text += fmt::format("#include \"../{}\"\n", files_[*helper].name);
    std::vector<SourceFile> files = files_;
    files.push_back({std::string(tests_prefix) + "grader-headers.cpp", text});
    return steps_.compile(
        Staging(files, request_.prelude).unit(files.size() - 1),
        {followed_by(settings_.flags, harness_.compile_options), settings_.limits});
}

void HarnessSources::add_texts(Sides& sides, const std::vector<std::size_t>& linked) const {
    FileSet seen_by_instructor;
    for (const std::size_t source : linked) {
        if (origin(source) != Origin::student)
            seen_by_instructor.merge(staging_.with_includes(source));
    }
    for (std::size_t file = 0; file < files_.size(); ++file) {
        if (origin(file) == Origin::provided) seen_by_instructor.insert(file);
    }
    for (const std::size_t file : seen_by_instructor) {
        if (is_framework_file(files_[file].name)) continue;
        const bool is_own = origin(file) == Origin::tests ||
                            (origin(file) == Origin::provided && is_source_name(files_[file].name));
        (is_own ? sides.instructors_texts : sides.shared_texts).push_back(files_[file].text);
        if (!is_own && origin(file) == Origin::provided)
            sides.provided_texts.push_back(files_[file].text);
    }
}

}  // namespace grader::cpp
