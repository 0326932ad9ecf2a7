// Asking valgrind for what the sanitizer would report, and reading its answer.
#pragma once

#include "judge/memory/memory_checker.hpp"

namespace grader::judge {

std::vector<std::string> valgrind_command(const fs::path& valgrind, Bytes stack);

MemoryReport read_valgrind_report(const sandbox::Run& run, const std::vector<SourceFile>& sources);

}  // namespace grader::judge
