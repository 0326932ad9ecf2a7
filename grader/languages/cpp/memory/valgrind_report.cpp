#include "languages/cpp/memory/valgrind_report.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "languages/cpp/memory/sanitizer_report.hpp"

namespace grader::cpp {
namespace {

constexpr std::string_view last_in_null_page = "0xfff";

// What the sanitizer calls the error that starts at this line; empty if none does.
std::string_view sanitizers_name(const std::vector<std::string>& lines, std::size_t start) {
    if (contains(lines[start], "Invalid free()")) return "attempting double-free";
    if (contains(lines[start], "Mismatched free()")) return "alloc-dealloc-mismatch";
    if (contains(lines[start], "Stack overflow in thread")) return "stack-overflow";
    if (contains(lines[start], "Process terminating with default action"))
        return "SEGV on unknown address";
    if (!contains(lines[start], "Invalid read") && !contains(lines[start], "Invalid write"))
        return {};
    for (std::size_t i = start; i < lines.size(); ++i) {
        if (!contains(lines[i], " Address 0x")) continue;
        if (!contains(lines[i], "not stack'd")) {
            if (contains(lines[i], "free'd")) return "heap-use-after-free";
            if (contains(lines[i], "alloc'd")) return "heap-buffer-overflow";
        }
        const std::string address = split_words(lines[i].substr(lines[i].find("Address")))[1];
        if (address.size() <= last_in_null_page.size())
            return "SEGV on unknown address 0x000000000";
        break;
    }
    return "SEGV on unknown address";
}

// The frames below a line, as the sanitizer writes them. It has a strdup of its own.
std::string stack_after(const std::vector<std::string>& lines, std::size_t start) {
    std::string stack;
    int depth = 0;
    for (std::size_t i = start + 1; i < lines.size(); ++i) {
        const bool is_frame = contains(lines[i], " at 0x") || contains(lines[i], " by 0x");
        if (!is_frame && !stack.empty()) break;
        if (!is_frame || (depth == 1 && contains(lines[i], "strdup ("))) continue;
        const std::string frame = lines[i].substr(lines[i].find("0x"));
        stack += fmt::format("#{} {}\n", depth++, frame.substr(0, frame.find(':')));
    }
    return stack;
}

}  // namespace

// Values that were never set are left out, since the sanitizer cannot see them, and a grade must
// not depend on the checker.
std::vector<std::string> valgrind_command(const fs::path& valgrind, Bytes stack, Leaks leaks) {
    // Debian's `valgrind` is a script around this.
    const fs::path binary = valgrind.native() + ".bin";
    return {fs::exists(binary) ? binary : valgrind,
            "--vgdb=no",
            leaks == Leaks::ignore ? "--leak-check=no" : "--leak-check=full",
            leaks == Leaks::all ? "--show-leak-kinds=definite,possible,reachable"
                                : "--show-leak-kinds=definite",
            "--errors-for-leak-kinds=definite",
            "--undef-value-errors=no",
            "--child-silent-after-fork=yes",
            "--read-inline-info=no",
            "--num-callers=30",
            fmt::format("--main-stacksize={}", stack.count),
            fmt::format("--max-stackframe={}", stack.count),
            fmt::format("--error-exitcode={}", exit_after_errors)};
}

MemoryReport read_valgrind_report(const sandbox::Run& run, const std::vector<SourceFile>& sources,
                                  const StackReader& with_lines) {
    const std::vector<std::string> lines = split_lines(trim(run.log));
    // Its exit code and its last words are beyond the program's reach.
    if (run.ending == sandbox::Ending::exited && !lines.empty() && run.code != exit_after_errors &&
        contains(lines.back(), "== ERROR SUMMARY: 0 errors"))
        return {MemoryReport::Outcome::clean};
    std::string leaks;
    std::size_t blocks = 0;
    Bytes lost;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (const std::string_view name = sanitizers_name(lines, i); !name.empty()) {
            return bad_access_in(fmt::format("==ERROR: AddressSanitizer: {}\n{}", name,
                                             with_lines(stack_after(lines, i))),
                                 sources);
        }
        if (contains(lines[i], "are definitely lost in loss record"))
            leaks += stack_after(lines, i);
        // "==1== definitely lost: 1,024 bytes in 2 blocks"
        const std::vector<std::string> words = split_words(replace_all(lines[i], ",", ""));
        if (words.size() != 8 || words[2] != "lost:" || words[1] == "possibly") continue;
        lost = lost + Bytes{static_cast<std::uint64_t>(parse_integer(words[3]).value_or(0))};
        blocks += static_cast<std::size_t>(parse_integer(words[6]).value_or(0));
    }
    if (blocks == 0)
        return {run.code == exit_after_errors ? MemoryReport::Outcome::bad_access
                                              : MemoryReport::Outcome::unfinished};
    return {MemoryReport::Outcome::leak, {leak_finding(with_lines(leaks), blocks, lost, sources)}};
}

std::string stacks_still_in_use(std::string_view log) {
    const std::vector<std::string> lines = split_lines(log);
    std::string stacks;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (contains(lines[i], " in loss record ")) stacks += stack_after(lines, i);
    }
    return stacks;
}

}  // namespace grader::cpp
