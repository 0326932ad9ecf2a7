#include "engine/judge/author_programs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "engine/judge/endings.hpp"
#include "engine/judge/luck.hpp"
#include "render/messages/catalogue.hpp"
#include "spec/solutions.hpp"

namespace grader::judge {
namespace {

Program compile_author_program(const Workshop& workshop, const fs::path& source,
                               const BuildRequest& request) {
    const Language& language = *languages_of(request.sources)[0];
    const Build build = language.build(workshop, request);
    if (build.program) return {workshop, *build.program};
    if (!build.ambiguity.empty())
        throw InputError({source}, "this does not make one program: " + english(build.ambiguity),
                         "Keep one.");
    if (!build.has_entry && !request.function && (build.failed_to_link || build.log.empty()))
        throw InputError({source}, "this has no main()",
                         "Add one, or give the groups of `cases` a driver with `main`.");
    const CompilerMessage error = language.first_error(build.log, request.sources);
    const fs::path file =
        error.where.file.empty()
            ? source
            : (fs::is_directory(source) ? source : source.parent_path()) / error.where.file;
    throw InputError({file, error.where.line, error.where.column},
                     "this does not compile: " + error.text);
}

}  // namespace

bool is_graded_code(const Exercise& exercise, const std::string& name) {
    const std::string folded = folded_file_name(name);
    const auto is_it = [&](const std::string& other) { return folded_file_name(other) == folded; };
    return origin_of(name) == Origin::student &&
           std::ranges::none_of(exercise.provided, is_it, &SourceFile::name) &&
           std::ranges::none_of(exercise.suite.groups, is_it, &Group::student_file);
}

BuildRequest request_for(const Exercise& exercise, std::vector<SourceFile> sources) {
    const Language* language = languages_of(sources)[0];
    const auto is_foreign = [&](const SourceFile& file) {
        return is_source_name(file.name) && !language->is_source(file.name);
    };
    std::erase_if(sources, [&](const SourceFile& file) {
        return is_foreign(file) || !is_graded_code(exercise, file.name);
    });
    std::vector<SourceFile> provided = with_prefix(provided_prefix, exercise.provided);
    std::erase_if(provided, is_foreign);
    return {.sources = std::move(sources),
            .flags = language->flags_for(exercise),
            .function = exercise.function,
            .memory = exercise.limits.memory,
            .provided = std::move(provided),
            .prelude = exercise.compile.prelude,
            .fills_memory = !exercise.allows_luck};
}

Invocation invocation_for(const Exercise& exercise) {
    Invocation invocation{.limits = exercise.limits,
                          .channel = exercise.function ? sandbox::Channel::descriptor_3
                                                       : sandbox::Channel::standard_output};
    exercise.language->fit(invocation, exercise);
    return invocation;
}

AuthorProgram::AuthorProgram(const Workshop& workshop, const std::string& encoding, fs::path source,
                             const Exercise* solved, const Comparison* judging)
    : source_(std::move(source)),
      request_([this, solved, judging, encoding] {
          if (solved == nullptr) {
              const std::vector<SourceFile> files = spec::read_with_headers(source_, encoding);
              return languages_of(files)[0]->tool_request(files, judging);
          }
          // Answers must not turn to garbage because the reference leaves a value unset.
          return unfilled().watched(request_for(*solved, spec::read_solution(*solved, source_)));
      }),
      identity_([this] {
          return hash_of_parts({hash_of_sources(request_->all_files()) + request_->prelude,
                                hash_of_parts(request_->flags),
                                request_->function ? request_->function->written : ""});
      }),
      program_([this, &workshop] { return compile_author_program(workshop, source_, *request_); }) {
}

void require_printing(const Workshop& workshop, SourceFile source) {
    const std::string word = random_name();  // The cache would hide a compiler that has broken.
    source.text = replace_all(source.text, "WORD", word);
    const Language& language = *language_of(source.name);
    const Build build = language.build(workshop, {{source}, language.flags_for({})});
    if (!build.program)
        throw Fault(FaultKind::compiler, "a right program does not compile: " + build.log);
    const sandbox::Run run = Program(workshop, *build.program).run({}, Descriptor::in_memory());
    if (run.output.read_all() != word + "\n")
        throw Fault(FaultKind::sandbox, "a right program " + describe_failure(run, {}));
}

std::string describe_failure(const sandbox::Run& run, const Limits& limits) {
    const std::vector<std::string> said = split_lines(trim(run.log));
    return "failed: " + english(ending_message(run, limits)) +
           (said.empty() ? "" : " It said: " + shorten(printable_line(trim(said.back())), 200));
}

}  // namespace grader::judge
