#include "engine/judge/solution.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "engine/judge/suite_sources.hpp"
#include "languages/cpp/harness/undefined_symbols.hpp"
#include "languages/cpp/rules/own_warnings.hpp"
#include "languages/cpp/syntax/framework_files.hpp"
#include "languages/cpp/syntax/lexer.hpp"

namespace grader::judge {
namespace {

cpp::BuildRequest harness_request(const Exercise& exercise, const std::vector<SourceFile>& files) {
    cpp::BuildRequest request = request_for(exercise, files);
    std::erase_if(request.sources, [](const SourceFile& file) {
        return !file.is_named && cpp::is_framework_file(file.name);
    });
    request.function.reset();
    if (!exercise.submit.empty()) request.linking = cpp::Linking::all_sources;
    return request;
}

// A constant that a class declares and never defines links only where it is optimised away.
cpp::BuildRequest optimised(cpp::BuildRequest request) {
    std::erase(request.check_flags, "-O0");
    return request;
}

// From the first error on, with the lines that led to it.
std::string first_error_lines(const std::string& log) {
    constexpr std::ptrdiff_t leading_lines = 3;
    constexpr std::ptrdiff_t own_lines = 3;
    std::vector<std::string> lines = split_lines(log);
    const auto error = std::ranges::find_if(lines, [](const std::string& line) {
        return contains(line, "error") || contains(line, "multiple definition");
    });
    if (error == lines.end()) return {};
    lines = {error - std::min(leading_lines, error - lines.begin()),
             error + std::min(own_lines, lines.end() - error)};
    for (std::string& line : lines) line = shorten(line, 300);
    return join(lines, "\n");
}

}  // namespace

Solution::Solution(const AuthorTools& tools, std::vector<SourceFile> files,
                   std::optional<cpp::Build> whole)
    : tools_(tools),
      files_(std::move(files)),
      request_(harness_request(tools.exercise(), files_)),
      whole_([this, built = std::move(whole)] {
          return built ? *built : tools_.toolchain().build(request_for(tools_.exercise(), files_));
      }) {}

std::string Solution::key_of(const void* owner, const void* other) {
    return fmt::format("{} {}", owner, other);
}

// A file that was taken for an asked one is marked, whatever its own name.
std::vector<std::string> Solution::missing() const {
    const Exercise& exercise = tools_.exercise();
    const auto has_name = [](const SourceFile& file, const std::string& name) {
        return folded_file_name(file.name) == folded_file_name(name);
    };
    auto stand_ins = std::ranges::count_if(request_.sources, [&](const SourceFile& file) {
        return file.is_named && is_source_name(file.name) &&
               std::ranges::none_of(exercise.submit,
                                    [&](const std::string& name) { return has_name(file, name); });
    });
    std::vector<std::string> names = exercise.submit;
    std::erase_if(names, [&](const std::string& name) {
        return !is_graded_code(exercise, name) ||
               std::ranges::any_of(files_,
                                   [&](const SourceFile& file) { return has_name(file, name); }) ||
               (is_source_name(name) && stand_ins-- > 0);
    });
    return names;
}

// Only building can tell which files are part of a program, beside those that were asked for.
cpp::BuildRequest Solution::own_code() const {
    cpp::BuildRequest request = request_;
    if (request.sources.size() == 1) return request;
    const bool has_submit = !tools_.exercise().submit.empty();
    std::vector<std::string> counted;
    for (const SourceFile& file : request.sources) {
        if (file.is_named && has_submit) counted.push_back(file.name);
    }
    const auto is_offered = [&](const SourceFile& file) {
        return is_source_name(file.name) && !file.is_named;
    };
    if (build_all && (!has_submit || std::ranges::any_of(request.sources, is_offered))) build_all();
    const BuildNotes built = notes();
    for (const auto& [name, file] : built.sources) counted.push_back(name);
    if (has_submit) {
        request.sources = with_includes(request.sources, counted);
    } else if (!counted.empty()) {
        std::erase_if(request.sources, [&](const SourceFile& file) {
            return std::ranges::count(counted, file.name) == 0;
        });
    }
    return request;
}

CaseResult Solution::failure(const std::string& log) const {
    const std::vector<std::string> lacked = missing();
    return {.verdict = Verdict::ce,
            .message = lacked.empty() ? "The submission does not compile." : not_handed_in(lacked),
            .report = first_error_lines(log)};
}

const CaseBuild& Solution::whole_program(const Instrumentation* watcher) const {
    return builds_.get(key_of(nullptr, watcher), [&]() -> CaseBuild {
        note_log(whole_->log);
        note_sources(whole_->sources);
        if (!whole_->program) return {{}, failure(whole_->log)};
        if (watcher == nullptr)
            return {whole_->program,
                    {},
                    whole_->sources,
                    {},
                    luck_with(whole_->sources, {}, whole_->has_unset_locals)};
        cpp::BuildRequest request = request_for(tools_.exercise(), whole_->sources);
        request.linking = cpp::Linking::all_sources;  // They are those of the graded program.
        cpp::Build checked = tools_.toolchain().build(watcher->watched(request));
        if (checked.failed_to_link)
            checked = tools_.toolchain().build(optimised(watcher->watched(request)));
        note_limit(checked.passed_limit);
        return {checked.program, failure(checked.log), request.sources};
    });
}

Lazy<Luck> Solution::luck_with(const std::vector<SourceFile>& sources,
                               std::vector<SourceFile> tests, bool has_unset_locals) const {
    tests.insert(tests.end(), request_.provided.begin(), request_.provided.end());
    return Lazy<Luck>([=, is_filled = request_.fills_memory, tests = std::move(tests)] {
        return is_filled ? luck_of(sources, tests, has_unset_locals) : Luck();
    });
}

// Any message about a hidden source can quote it, so the student's files are asked on their own.
std::string Solution::public_log_of(const cpp::HarnessBuild& build, bool is_hidden) const {
    std::string log = build.own_log;
    if (!is_hidden && !build.program) log += build.harness_log;
    if (is_hidden && !build.program && !contains(log, "error")) {
        log += once<std::string>(&request_, [&] {
            return cpp::find_own_warnings(tools_.toolchain().steps(), request_, {}, {}).failure_log;
        });
    }
    const std::vector<SourceFile> known = request_.all_files();
    for (const std::string& name : build.undefined) {
        const std::vector<cpp::Token> words = cpp::tokenize(name);
        const bool is_public =
            !contains(name, "<") && std::ranges::all_of(words, [&](const cpp::Token& word) {
                return word.kind != cpp::TokenKind::word ||
                       std::ranges::any_of(known, [&](const SourceFile& file) {
                           return contains(file.text, word.text);
                       });
            });
        if (!is_hidden || is_public)
            log += fmt::format("error: undefined reference to '{}'\n", name);
    }
    return log;
}

const CaseBuild& Solution::program_with(const cpp::Harness& harness, bool is_hidden,
                                        const Instrumentation* watcher) const {
    return builds_.get(key_of(&harness, watcher), [&]() -> CaseBuild {
        cpp::BuildSteps& steps = tools_.toolchain().steps();
        cpp::HarnessBuild build = cpp::build_harness(
            steps, watcher != nullptr ? watcher->watched(request_) : request_, harness);
        if (watcher != nullptr &&
            build.undefined != program_with(harness, is_hidden, nullptr).undefined)
            build = cpp::build_harness(steps, optimised(watcher->watched(request_)), harness);
        note_limit(build.passed_limit);
        if (watcher == nullptr) {
            note_log(public_log_of(build, is_hidden));
            note_sources(build.sources);
            const std::lock_guard lock(mutex_);
            if (!build.ambiguity.empty()) notes_.ambiguity = build.ambiguity;
            if (!build.clash.empty()) notes_.clashes.insert(build.clash);
            notes_.lacks_definitions |= !build.undefined.empty();
        }
        CaseResult result =
            build.program ? CaseResult() : failure(build.own_log + build.harness_log);
        if (!build.program && missing().empty())
            result.message = "It does not compile with the submission.";
        if (!build.clash.empty()) result.message = describe_clash(build.clash);
        if (watcher != nullptr) return {build.program, result, request_.sources, build.undefined};
        return {build.program, result, request_.sources, build.undefined,
                luck_with(build.sources, harness.files, build.has_unset_locals)};
    });
}

void Solution::note_log(const std::string& log) const {
    const std::lock_guard lock(mutex_);
    if (!contains(notes_.log, log)) notes_.log += log;
}

void Solution::note_limit(bool was_passed) const {
    const std::lock_guard lock(mutex_);
    notes_.passed_limit |= was_passed;
}

void Solution::note_sources(const std::vector<SourceFile>& sources) const {
    const std::lock_guard lock(mutex_);
    for (const SourceFile& file : sources) notes_.sources.emplace(file.name, file);
}

BuildNotes Solution::notes() const {
    const std::lock_guard lock(mutex_);
    return notes_;
}

std::optional<CaseResult> undefined_call_in(const sandbox::Run& run, const CaseBuild& build) {
    if (build.undefined.empty()) return std::nullopt;
    const std::optional<std::string> name = cpp::stand_in_called(run.log);
    if (!name || std::ranges::count(build.undefined, *name) == 0) return std::nullopt;
    return undefined_call(*name);
}

std::string describe_clash(const std::string& name) {
    return fmt::format(
        "The tests or their libraries have their own `{}`, and a header of the submission clashes "
        "with it.",
        printable_line(name));
}

CaseResult undefined_call(const std::string& function) {
    return {.verdict = Verdict::ce,
            .message = fmt::format("It calls {}, which no file that compiled defines.", function)};
}

}  // namespace grader::judge
