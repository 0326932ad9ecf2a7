// Asking valgrind for what the sanitizer would report, and reading its answer.
#pragma once

#include "languages/cpp/memory/memory_checker.hpp"

namespace grader::cpp {

std::vector<std::string> valgrind_command(const fs::path& valgrind, Bytes stack, Leaks leaks);

/// Puts the sources' lines in place of a stack's addresses. Under another uid, valgrind cannot.
using StackReader = std::function<std::string(std::string_view)>;

MemoryReport read_valgrind_report(const sandbox::Run& run, const std::vector<SourceFile>& sources,
                                  const StackReader& with_lines);

/// Those that allocated the blocks to which something still points, as the sanitizer writes them.
std::string stacks_still_in_use(std::string_view log);

}  // namespace grader::cpp
