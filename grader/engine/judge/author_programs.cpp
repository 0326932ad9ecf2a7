#include "engine/judge/author_programs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/embedded.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "engine/judge/luck.hpp"
#include "languages/cpp/build/compile_log.hpp"
#include "languages/cpp/python.hpp"
#include "spec/solutions.hpp"

namespace grader::judge {
namespace {

cpp::BuildRequest tool_request(const fs::path& source, std::vector<std::string> flags,
                               const std::string& encoding) {
    std::vector<SourceFile> files = spec::read_with_headers(source, encoding);
    files.push_back({"grader.hpp", std::string(asset("judge/grader.hpp"))});
    // Without contraction and with a signed char, arithmetic is the same on every processor.
    flags.insert(flags.end(), {"-O1", "-ffp-contract=off", "-fsigned-char"});
    return {files, flags};
}

cpp::Program compile_author_program(cpp::Toolchain& toolchain, const fs::path& source,
                                    const cpp::BuildRequest& request) {
    if (source.extension() == ".py")
        return {toolchain, request.sources.at(0).text, cpp::find_python(toolchain)};
    const cpp::Build build = toolchain.build(request);
    if (build.program) return {toolchain, *build.program};
    if (!build.ambiguity.empty())
        throw InputError({source}, "this does not make one program: " + build.ambiguity,
                         "Keep one.");
    if (!build.has_entry && !request.function && (build.failed_to_link || build.log.empty()))
        throw InputError({source}, "this has no main()",
                         "Add one, or give the groups of `cases` a driver with `main`.");
    const cpp::CompilerMessage error = cpp::first_error(build.log, request.sources);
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
    return cpp::origin_of(name) == cpp::Origin::student &&
           std::ranges::none_of(exercise.provided, is_it, &SourceFile::name) &&
           std::ranges::none_of(exercise.suite.groups, is_it, &Group::student_file);
}

cpp::BuildRequest request_for(const Exercise& exercise, std::vector<SourceFile> sources) {
    std::erase_if(sources,
                  [&](const SourceFile& file) { return !is_graded_code(exercise, file.name); });
    return {.sources = std::move(sources),
            .flags = cpp::flags_for(exercise.compile),
            .function = exercise.function,
            .memory = exercise.limits.memory,
            .provided = cpp::with_prefix(cpp::provided_prefix, exercise.provided),
            .prelude = exercise.compile.prelude,
            .fills_memory = !exercise.allows_luck};
}

cpp::Invocation invocation_for(const Exercise& exercise) {
    cpp::Invocation invocation{.limits = exercise.limits,
                               .channel = exercise.function ? sandbox::Channel::descriptor_3
                                                            : sandbox::Channel::standard_output};
    if (!cpp::uses_shadow_memory(exercise.compile.flags)) return invocation;
    // The sanitizer's own memory is not the program's. Its search for leaks needs ptrace.
    invocation.role = sandbox::Role::sanitized;
    invocation.limits.memory = exercise.limits.memory * 4 + mib(128);
    invocation.environment = {"ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=16",
                              "LSAN_OPTIONS=detect_leaks=0"};
    return invocation;
}

AuthorProgram::AuthorProgram(cpp::Toolchain& toolchain, const std::string& encoding,
                             fs::path source, const Exercise* solved,
                             const std::vector<std::string>& flags)
    : source_(std::move(source)),
      request_([this, solved, flags, encoding] {
          // Answers must not turn to garbage because the reference leaves a value unset.
          return solved != nullptr ? unfilled().watched(request_for(
                                         *solved, spec::read_solution(*solved, source_)))
                                   : tool_request(source_, flags, encoding);
      }),
      identity_([this] {
          return hash_of_parts({hash_of_sources(request_->all_files()) + request_->prelude,
                                hash_of_parts(request_->flags),
                                request_->function ? request_->function->written : ""});
      }),
      program_(
          [this, &toolchain] { return compile_author_program(toolchain, source_, *request_); }) {}

std::string describe_failure(const sandbox::Run& run, const Limits& limits) {
    const std::vector<std::string> said = split_lines(trim(run.log));
    return sandbox::describe_ending(run, limits) +
           (said.empty() ? ""
                         : fmt::format(" ({})", shorten(printable_line(trim(said.back())), 200)));
}

}  // namespace grader::judge
