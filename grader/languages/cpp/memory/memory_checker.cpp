#include "languages/cpp/memory/memory_checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "base/verbose.hpp"
#include "languages/cpp/memory/line_table.hpp"
#include "languages/cpp/memory/sanitizer_report.hpp"
#include "languages/cpp/memory/valgrind_report.hpp"
#include "model/finding_at.hpp"
#include "sandbox/tool.hpp"

namespace grader::cpp {
namespace {

struct NoMemoryChecker : Fault {
    explicit NoMemoryChecker(const std::string& cause) : Fault(FaultKind::sandbox, cause) {}
};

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

// Of stacks whose frames are written as in "#0 0x4011f3", the allocator's being the first.
std::vector<std::vector<std::uint64_t>> callers_in(std::string_view stacks) {
    std::vector<std::vector<std::uint64_t>> callers;
    for (const std::string& line : split_lines(stacks)) {
        const std::vector<std::string> words = split_words(line);
        if (words.size() != 2 || !words[0].starts_with('#')) continue;
        if (words[0] == "#0") {
            callers.emplace_back();
        } else if (!callers.empty()) {
            callers.back().push_back(std::strtoull(words[1].c_str(), nullptr, 16));
        }
    }
    return callers;
}

bool is_standard_template(const LineTable::Code& code) {
    constexpr std::array prefixes = {"_ZSt", "_ZNS", "_ZNKS", "_ZN9__gnu_cxx"};
    return !code.line && std::ranges::any_of(prefixes, [&](const char* prefix) {
        return code.function.starts_with(prefix);
    });
}

// A kept block is the student's if their code asked for it, itself or through a container. What a
// shared library or a test framework asks for is its own, whoever called it.
MemoryReport report_on_kept(std::string_view stacks, const LineTable& table,
                            const std::vector<SourceFile>& sources) {
    const std::vector<std::vector<std::uint64_t>> callers = callers_in(stacks);
    std::vector<std::uint64_t> addresses;
    for (const auto& stack : callers) addresses.insert(addresses.end(), stack.begin(), stack.end());
    table.look_up(addresses);  // One run of addr2line for them all.
    for (const auto& stack : callers) {
        const std::vector<LineTable::Code> frames = table.look_up(stack);
        const auto asker = std::ranges::find_if_not(frames, is_standard_template);
        if (asker == frames.end() || !asker->line) continue;
        return {MemoryReport::Outcome::leak,
                {finding_at(FindingKind::memory_leak, *asker->line, sources,
                            Message("finding.leak"), Message("hint.leak_kept"))}};
    }
    return {MemoryReport::Outcome::clean};
}

struct CheckerIfAny {
    explicit CheckerIfAny(const Workshop& workshop) {
        try {
            checker = &workshop.tool<MemoryChecker>();
        } catch (const NoMemoryChecker& fault) {
            workshop.notify(Message("note.no_memory_checker", {{"cause", fault.what()}}));
        }
    }

    const MemoryChecker* checker = nullptr;
};

}  // namespace

const MemoryChecker* find_memory_checker(const Workshop& workshop) {
    return workshop.tool<CheckerIfAny>().checker;
}

SourceFile leak_check_source() {
    return {"grader-leak-check.cpp", std::string(asset("cpp/leak_check.cpp"))};
}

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
            throw NoMemoryChecker(
                found ? "neither AddressSanitizer nor valgrind can run"
                      : "AddressSanitizer cannot run, and valgrind is not installed");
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
            return read(program.run(watched(Invocation{.arguments = {mode}}, Leaks::lost),
                                    Descriptor::in_memory()),
                        *build.program, {}, Leaks::lost)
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
    request.check_flags = followed_by(request.check_flags, address_sanitizer_flags());
    request.runtime = {leak_check_source()};
    return request;
}

Invocation MemoryChecker::watched(Invocation invocation, Leaks leaks) const {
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
    invocation.wrapper = valgrind_command(*valgrind_, limits.stack, leaks);
    invocation.readable = {valgrind_->parent_path(), prefix / "libexec/valgrind",
                           prefix / "lib/valgrind"};
    return invocation;
}

MemoryReport MemoryChecker::read(const sandbox::Run& run, const Runnable& program,
                                 const std::vector<SourceFile>& sources, Leaks leaks) const {
    const auto table = [&] { return LineTable(toolchain_.workshop(), program, sources); };
    const auto with_lines = [&](std::string_view log) { return table().with_lines(log); };
    if (valgrind_) {
        MemoryReport report = read_valgrind_report(run, sources, with_lines);
        if (leaks != Leaks::all || report.outcome != MemoryReport::Outcome::clean) return report;
        return report_on_kept(stacks_still_in_use(run.log), table(), sources);
    }
    const bool has_exited = run.ending == sandbox::Ending::exited;
    const std::size_t record = run.log.rfind(token_ + " lost ");
    if (record == std::string::npos || !has_exited) {
        if (contains(run.log, "ERROR: AddressSanitizer"))
            return bad_access_in(with_lines(run.log), sources);
        if (leaks != Leaks::ignore || !has_exited) return {};
        return {run.code == exit_after_errors ? MemoryReport::Outcome::bad_access
                                              : MemoryReport::Outcome::clean};
    }
    // The record is "TOKEN lost BLOCKS BYTES kept BLOCKS".
    const std::vector<std::string> words = split_words(run.log.substr(record));
    const auto figure = [&](std::size_t at) {
        return static_cast<std::uint64_t>(at < words.size() ? parse_integer(words[at]).value_or(1)
                                                            : 1);
    };
    if (leaks == Leaks::ignore || (figure(2) == 0 && (leaks == Leaks::lost || figure(5) == 0)))
        return {MemoryReport::Outcome::clean};
    const std::size_t start = std::min(run.log.rfind("grader: leaks", record), record);
    const std::string stacks = run.log.substr(start, record - start);
    if (figure(2) == 0) return report_on_kept(stacks, table(), sources);
    return {MemoryReport::Outcome::leak,
            {leak_finding(with_lines(stacks), figure(2), Bytes{figure(3)}, sources)}};
}

}  // namespace grader::cpp
