// The verdict that a wrong solution declares: `// expect: TLE|MLE in limits`,
// `// expect: WA only in shortest` or `// expect: RE somewhere`.
#pragma once

#include <filesystem>

#include "model/result.hpp"

namespace grader::authoring {

struct Expectation {
    std::vector<Verdict> verdicts;    // Any of these.
    std::vector<std::string> groups;  // None: the overall verdict.
    bool only = false;                // Every other group passes.
    bool somewhere = false;           // Any case may have the verdict, even one that grading skips.
    Location where;
};

/// Nullopt if the source declares nothing. A malformed line throws InputError.
std::optional<Expectation> read_expectation(const std::filesystem::path& source,
                                            const Suite& suite);

/// How a graded result departs from what was declared, if it does.
std::optional<std::string> departure(const Expectation& expectation, const Result& result);

}  // namespace grader::authoring
