#include "explain/wrong/sanitizer.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "judge/memory/sanitizer_report.hpp"

namespace grader::explain {
namespace {

constexpr int exit_reported = 86;

toolchain::BuildRequest with_checks(toolchain::BuildRequest request, const std::string& checks) {
    // Unoptimised, so that no faulty access is removed and lines are exact.
    request.flags.insert(request.flags.end(),
                         {"-O0", "-g1", "-w", "-fsanitize=" + checks,
                          "-fno-sanitize=vptr,alignment,pointer-overflow",
                          "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"});
    return request;
}

toolchain::Invocation checked_invocation(const Exercise& exercise, Verdict verdict) {
    const std::string options = "exitcode=" + std::to_string(exit_reported) +
                                ":handle_abort=1:print_stacktrace=1:print_summary=0:strip_path_"
                                "prefix=grader-src/:stack_trace_format='#%n %s:%l'";
    toolchain::Invocation invocation = judge::invocation_for(exercise);
    invocation.role = sandbox::Role::sanitized;
    // With leak detection, a clean program would be reported too.
    invocation.environment = {"ASAN_OPTIONS=" + options +
                                  ":detect_leaks=0:print_legend=0:quarantine_size_mb=16:malloc_"
                                  "context_size=0:alloc_dealloc_mismatch=0",
                              "UBSAN_OPTIONS=" + options};
    // Checks are slow, but a program that only needs more time would use up any amount.
    const bool ran_away =
        verdict == Verdict::tle || verdict == Verdict::mle || verdict == Verdict::ole;
    invocation.limits.time =
        std::max<Duration>(invocation.limits.time, std::chrono::seconds(1)) * (ran_away ? 1 : 3);
    // Room for the checks' own tables, yet within a container of 768 MB for the usual limits.
    invocation.limits.memory = std::max(invocation.limits.memory, mib(448));
    invocation.limits.stack =
        std::min(invocation.limits.stack, Bytes{invocation.limits.memory.count - mib(192).count});
    return invocation;
}

// AddressSanitizer cannot start without /proc, which the level `uid` lacks.
std::optional<std::string> find_checks(const judge::AuthorTools& tools,
                                       const std::function<void(const std::string&)>& notify) {
    for (const std::string checks : {"address,undefined", "undefined"}) {
        if (checks != "undefined" && tools.toolchain().sandbox().containment() == Containment::uid)
            continue;
        const toolchain::BuildRequest probe{
            {{"probe.cpp", "int main(int count, char**) { return 1 / (count - 1); }\n"}}};
        try {
            const toolchain::Build build = tools.toolchain().build(with_checks(probe, checks));
            if (!build.program) continue;
            const sandbox::Run run = toolchain::Program(tools.toolchain(), *build.program)
                                         .run(checked_invocation(tools.exercise(), Verdict::re),
                                              Descriptor::in_memory());
            if (!contains(run.log, "division by zero")) continue;
        } catch (const Fault&) {
            continue;
        }
        if (checks == "undefined")
            notify(
                "note: the address sanitizer is unavailable here, so fewer failures are traced to "
                "a line");
        return checks;
    }
    notify("note: sanitizers are unavailable here, so failures are not traced to a line");
    return std::nullopt;
}

}  // namespace

Sanitizer::Sanitizer(const judge::AuthorTools& tools,
                     std::function<void(const std::string&)> notify)
    : tools_(tools),
      checks_([&tools, tell = std::move(notify)] { return find_checks(tools, tell); }) {}

std::optional<store::Blob> Sanitizer::build(const std::vector<SourceFile>& sources) const {
    if (!*checks_) return std::nullopt;
    toolchain::BuildRequest request = judge::request_for(tools_.exercise(), sources);
    request.linking = toolchain::Linking::all_sources;  // They are those of the graded program.
    return tools_.toolchain().build(with_checks(request, **checks_)).program;
}

// Empty if the checks found nothing.
std::string Sanitizer::report_on(const store::Blob& checked, const FailingInput& failure) const {
    const toolchain::Invocation invocation = checked_invocation(tools_.exercise(), failure.verdict);
    const Limits& limits = invocation.limits;
    const Digest key = store::cache_key(
        "sanitizer report",
        {checked.digest(), failure.input.digest(),
         fmt::format("{} {} {}", limits.time.count(), limits.memory.count, limits.stack.count)});
    if (const auto known = tools_.toolchain().cache().find_note(key)) return *known;
    const sandbox::Run run =
        toolchain::Program(tools_.toolchain(), checked).run(invocation, failure.input.open_copy());
    // Without /proc a sanitizer cannot read its options, and exits with 1.
    const bool reported =
        run.code == exit_reported || (run.code == 1 && !contains(checks_->value(), "address"));
    std::string report = reported ? run.log : "";
    tools_.toolchain().cache().keep_note(key, report);
    return report;
}

std::optional<Finding> Sanitizer::examine(const store::Blob& checked,
                                          const std::vector<SourceFile>& sources,
                                          const FailingInput& failure) const {
    const std::string report = report_on(checked, failure);
    std::optional<Finding> finding =
        judge::read_report(toolchain::Staging(sources).with_real_names(report), sources);
    // Checked frames are larger, so this build can overflow where the graded one ran to its end.
    if (!finding ||
        (finding->kind == FindingKind::stack_overflow && failure.verdict == Verdict::wa))
        return std::nullopt;
    if (failure.hidden && judge::could_spell_input(*finding, sources)) return std::nullopt;
    finding->from_hidden = failure.hidden;
    return finding;
}

}  // namespace grader::explain
