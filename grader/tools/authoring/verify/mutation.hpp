// Small edits of a source file, of the kinds that people get wrong.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::authoring {

struct Mutant {
    std::string kind;
    std::string source;  // With the original's line numbers. It may not compile.
};

std::vector<Mutant> mutants_of(std::string_view source);

/// The lines that differ, as hunks of a unified diff.
std::string diff_of(std::string_view original, const Mutant& mutant);

}  // namespace grader::authoring
