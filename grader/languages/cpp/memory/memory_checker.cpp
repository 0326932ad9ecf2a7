#include "languages/cpp/memory/memory_checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "base/verbose.hpp"
#include "languages/cpp/memory/line_table.hpp"
#include "languages/cpp/memory/sanitizer_report.hpp"
#include "languages/cpp/memory/valgrind_report.hpp"
#include "sandbox/tool.hpp"

namespace grader::cpp {
namespace {

// A jail has no /proc, and the sanitizer will not start unless the map there has a place for its
// stack. So this one cuts all the addresses that a stack may get into pieces that could each be it.
std::string made_up_memory_map() {
    constexpr std::uint64_t piece = smallest_sanitized_stack.count / 2;
    std::string lines;
    // Our own stack lies just below the same power of two.
    const std::uint64_t top =
        std::bit_ceil(reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)));
    constexpr Bytes farthest_stack = gib(17);  // Linux draws its place from 16 GiB.
    for (std::uint64_t start = top - farthest_stack.count; start < top; start += piece)
        lines += fmt::format("{:x}-{:x} rw-p 00000000 00:00 0 \n", start, start + piece);
    return lines;
}

}  // namespace

void prepare_for_address_sanitizer(const Toolchain& toolchain) {
    sandbox::Sandbox& sandbox = toolchain.sandbox_with_compiler();
    if (sandbox.containment() != Containment::uid) return;
    sandbox.add_to_jail(files_used_by(toolchain.compiler(), sandbox, "address"));
    sandbox.write_in_jail("/proc/self/maps", made_up_memory_map());
}

MemoryReport bad_access_in(std::string_view log, const std::vector<SourceFile>& sources) {
    std::vector<Finding> findings = read_reports(log, sources);
    if (!findings.empty()) findings.erase(findings.begin(), findings.end() - 1);
    return {MemoryReport::Outcome::bad_access, findings};
}

MemoryChecker::MemoryChecker(const Workshop& workshop) : toolchain_(toolchain_of(workshop)) {
    prepare_for_address_sanitizer(toolchain_);
    if (!passes_probe()) {
        const std::optional<fs::path> found = sandbox::find_tool("valgrind");
        if (found) valgrind_ = fs::canonical(*found);
        if (!found || !passes_probe())
            throw Fault(FaultKind::sandbox,
                        std::string("memory cannot be checked here: ") +
                            (found ? "neither AddressSanitizer nor valgrind can run"
                                   : "AddressSanitizer cannot run; install valgrind"));
    }
    log_choice(
        fmt::format("memory is checked with {}, because it is the first that works here.", name()));
}

std::string MemoryChecker::name() const {
    return valgrind_ ? "valgrind" : "AddressSanitizer";
}

bool MemoryChecker::passes_probe() const {
    const BuildRequest request{{{"probe.cpp", std::string(asset("cpp/memory_probe.cpp"))}}};
    try {
        const Build build = toolchain_.build(watched(request));
        if (!build.program) return false;
        const Program program(toolchain_.workshop(), *build.program);
        const auto outcome_of = [&](const char* mode) {
            return read(program.run(watched(Invocation{.arguments = {mode}}),
                                    Descriptor::in_memory()),
                        *build.program, {})
                .outcome;
        };
        return outcome_of("clean") == MemoryReport::Outcome::clean &&
               outcome_of("leak") == MemoryReport::Outcome::leak &&
               outcome_of("overflow") == MemoryReport::Outcome::bad_access;
    } catch (const Fault& fault) {
        if (fault.kind() != FaultKind::compiler && fault.kind() != FaultKind::sandbox) throw;
        return false;
    }
}

BuildRequest MemoryChecker::watched(BuildRequest request) const {
    request = with_exact_lines(std::move(request));
    if (valgrind_) return request;
    request.check_flags.insert(request.check_flags.end(),
                               {"-fsanitize=address", "-U__SANITIZE_ADDRESS__"});
    request.runtime = {{"grader-leak-check.cpp", std::string(asset("cpp/leak_check.cpp"))}};
    return request;
}

Invocation MemoryChecker::watched(Invocation invocation) const {
    Limits& limits = invocation.limits;
    // Several times what a checker costs, since a right program must never meet these.
    const int slowdown = valgrind_ ? 100 : 30;
    constexpr auto start_up = std::chrono::seconds(5);
    constexpr int larger_blocks = 6;
    constexpr Bytes checkers_tables = mib(256);
    constexpr int larger_frames = 4;
    limits.time = limits.time * slowdown + start_up;
    limits.memory = limits.memory * larger_blocks + checkers_tables;
    limits.stack = std::clamp(limits.stack * larger_frames, smallest_sanitized_stack, gib(1));
    invocation.role = sandbox::Role::sanitized;
    std::erase_if(invocation.environment,
                  [](const std::string& setting) { return contains(setting, "SAN_OPTIONS="); });
    if (!valgrind_) {
        invocation.environment.push_back("GRADER_MEMORY_TOKEN=" + token_);
        return invocation;
    }
    const fs::path prefix = valgrind_->parent_path().parent_path();
    invocation.wrapper = valgrind_command(*valgrind_, limits.stack);
    invocation.readable = {valgrind_->parent_path(), prefix / "libexec/valgrind",
                           prefix / "lib/valgrind"};
    return invocation;
}

MemoryReport MemoryChecker::read(const sandbox::Run& run, const Runnable& program,
                                 const std::vector<SourceFile>& sources) const {
    const auto with_lines = [&](std::string_view log) {
        return LineTable(toolchain_.workshop(), program, sources).with_lines(log);
    };
    if (valgrind_) return read_valgrind_report(run, sources, with_lines);
    const std::size_t record = run.log.rfind(token_ + " lost ");
    if (record == std::string::npos || run.ending != sandbox::Ending::exited) {
        if (!contains(run.log, "ERROR: AddressSanitizer")) return {};
        return bad_access_in(with_lines(run.log), sources);
    }
    // The record is "TOKEN lost BLOCKS BYTES".
    const std::vector<std::string> words = split_words(run.log.substr(record));
    const auto figure = [&](std::size_t at) {
        return static_cast<std::uint64_t>(at < words.size() ? parse_integer(words[at]).value_or(1)
                                                            : 1);
    };
    if (figure(2) == 0) return {MemoryReport::Outcome::clean};
    const std::size_t stacks = std::min(run.log.rfind("grader: leaks", record), record);
    return {MemoryReport::Outcome::leak,
            {leak_finding(with_lines(run.log.substr(stacks, record - stacks)), figure(2),
                          Bytes{figure(3)}, sources)}};
}

}  // namespace grader::cpp
