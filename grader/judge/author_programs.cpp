#include "judge/author_programs.hpp"

#include <fmt/core.h>

#include "base/embedded.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "toolchain/build/compile_log.hpp"

namespace grader::judge {
namespace {

constexpr std::string_view shipped_header = "grader.hpp";

toolchain::Program compile_author_program(toolchain::Toolchain& toolchain, const fs::path& source,
                                          const toolchain::BuildRequest& request) {
    const toolchain::Build build = toolchain.build(request);
    if (build.program) return {toolchain, *build.program};
    const toolchain::CompilerMessage error = toolchain::first_error(build.log, request.sources);
    const fs::path file =
        error.where.file.empty() ? source : source.parent_path() / error.where.file;
    throw InputError({file, error.where.line, error.where.column},
                     "this does not compile: " + error.text);
}

}  // namespace

std::vector<SourceFile> read_author_sources(const fs::path& source) {
    std::vector<SourceFile> files = {{source.filename(), clean_text(read_file(source))}};
    for (const fs::path& other : list_folder(source.parent_path())) {
        if (is_header_name(other.native()) && other.filename() != shipped_header)
            files.push_back({other.filename(), clean_text(read_file(other))});
    }
    return files;
}

toolchain::BuildRequest request_for(const Exercise& exercise, std::vector<SourceFile> sources) {
    return {std::move(sources), toolchain::flags_for(exercise.compile), exercise.function,
            exercise.limits.memory};
}

toolchain::Invocation invocation_for(const Exercise& exercise) {
    toolchain::Invocation invocation{.limits = exercise.limits,
                                     .channel = exercise.function
                                                    ? sandbox::Channel::descriptor_3
                                                    : sandbox::Channel::standard_output};
    if (!toolchain::uses_shadow_memory(exercise.compile.flags)) return invocation;
    // The sanitizer's own memory is not the program's. Its search for leaks needs ptrace.
    invocation.role = sandbox::Role::sanitized;
    invocation.limits.memory = exercise.limits.memory * 4 + mib(128);
    invocation.environment = {"ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=16",
                              "LSAN_OPTIONS=detect_leaks=0"};
    return invocation;
}

toolchain::BuildRequest tool_request() {
    // Without contraction and with a signed char, arithmetic is the same on every processor.
    return {{{std::string(shipped_header), std::string(asset("judge/grader.hpp"))}},
            {"-std=gnu++17", "-O1", "-ffp-contract=off", "-fsigned-char"}};
}

AuthorProgram::AuthorProgram(toolchain::Toolchain& toolchain, fs::path source,
                             toolchain::BuildRequest request)
    : source_(std::move(source)),
      request_([this, base = std::move(request)]() mutable {
          const std::vector<SourceFile> own = read_author_sources(source_);
          base.sources.insert(base.sources.begin(), own.begin(), own.end());
          return base;
      }),
      identity_([this] {
          return hash_of_parts({hash_of_sources(request_->sources), hash_of_parts(request_->flags),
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
